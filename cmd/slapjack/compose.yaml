name: slapjack
services:
  slapjack:
    build:
      context: ../..
      dockerfile: cmd/slapjack/Dockerfile
    ports:
      - "8080:8080"
    # Any flag can be a variable. Links and QR codes need the address that other devices use.
    # environment:
    #   SLAPJACK_BASE_URL: http://192.168.1.20:8080
    volumes:
      - data:/data
    read_only: true
    cap_drop: [ALL]
    restart: unless-stopped
volumes:
  data:
