name: slapjack
services:
  slapjack:
    build:
      context: ../..
      dockerfile: cmd/slapjack/Dockerfile
    ports:
      - "8080:8080"
    # Any flag can be a variable.
    # environment:
    #   SLAPJACK_TIME_ZONE: Europe/Berlin
    volumes:
      - data:/data
    read_only: true
    cap_drop: [ALL]
    restart: unless-stopped
volumes:
  data:
