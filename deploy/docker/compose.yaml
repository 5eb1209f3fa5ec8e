# One host, with SQLite: PUBLIC_HOST=parley.example.org docker compose up -d
# Further settings, such as PARLEY_SMTP, go into parley.env beside this file.
name: parley

services:
  parley:
    build: {context: ../.., dockerfile: deploy/docker/Dockerfile}
    image: parley
    environment:
      PARLEY_PUBLIC_HOST: ${PUBLIC_HOST:?Set PUBLIC_HOST to the name that users reach this machine by.}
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

volumes:
  data:
  backups:
