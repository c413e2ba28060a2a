# From the top of the repository: docker build -f cmd/slapjack/Dockerfile -t slapjack .
FROM golang:1.26 AS build
WORKDIR /src
COPY go.mod go.sum ./
RUN go mod download
COPY . .
RUN CGO_ENABLED=0 go build -trimpath -ldflags="-s -w" -o /slapjack ./cmd/slapjack && mkdir /data

FROM scratch
COPY --from=build /slapjack /slapjack
# For --domain, which talks to a certificate authority.
COPY --from=build /etc/ssl/certs/ca-certificates.crt /etc/ssl/certs/
# A new volume takes its owner from this directory.
COPY --from=build --chown=65532:65532 /data /data
USER 65532:65532
# There is no /tmp, where SQLite would sort what does not fit in memory.
ENV SLAPJACK_DATA=/data SLAPJACK_ADDR=:8080 SQLITE_TMPDIR=/data container=oci
VOLUME /data
EXPOSE 8080
HEALTHCHECK --interval=30s --timeout=10s CMD ["/slapjack", "healthcheck"]
ENTRYPOINT ["/slapjack"]
