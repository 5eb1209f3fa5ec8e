# One host, with SQLite: PUBLIC_HOST=parley.example.org docker compose up -d
# Further settings, such as PARLEY_SMTP, go into parley.env beside this file.
# For mail about meetings, add PARLEY_UNSUBSCRIBE_URL=https://HOST/unsubscribe and PARLEY_UNSUBSCRIBE_LISTEN=0.0.0.0:7423 there.
name: parley

services:
  parley:
    build: {context: ../.., dockerfile: deploy/docker/Dockerfile}
    image: parley
    environment:
      PARLEY_PUBLIC_HOST: ${PUBLIC_HOST:?Set PUBLIC_HOST to the name that users reach this machine by.}
      PARLEY_WEB: 0.0.0.0:7422
      PARLEY_WEB_URL: https://${PUBLIC_HOST}
      # That port is not published, so only this host and its containers reach it. Docker picks their addresses from these.
      PARLEY_WEB_PROXY: 10.0.0.0/8,172.16.0.0/12,192.168.0.0/16
    env_file: [{path: parley.env, required: false}]
    ports: ["7420:7420", "7421:7421"]
    volumes: ["data:/data", "backups:/backups"]
    restart: unless-stopped
    stop_grace_period: 45s
    read_only: true
    # SQLite and GMP are unpacked there and loaded.
    tmpfs: ["/tmp:exec"]
    cap_drop: [ALL]
    security_opt: ["no-new-privileges:true"]
    ulimits: {nofile: 65536, core: 0}
  caddy:
    image: caddy:2
    environment:
      PUBLIC_HOST: ${PUBLIC_HOST}
      KEYSERVER_WEB: parley:7422
      RELAYS_WEB: parley:7422
      UNSUBSCRIBE_WEB: parley:7423
    ports: ["80:80", "443:443"]
    volumes: ["../Caddyfile:/etc/caddy/Caddyfile:ro", "caddy:/data"]
    restart: unless-stopped
    read_only: true
    tmpfs: [/config]
    cap_drop: [ALL]
    cap_add: [NET_BIND_SERVICE]
    security_opt: ["no-new-privileges:true"]
    ulimits: {nofile: 65536, core: 0}

volumes:
  caddy:
  data:
  backups:
