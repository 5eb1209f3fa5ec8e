# A keyserver, two relays, a three-member replica set and Caddy. docs/operations.md has the three steps that start it.
# On one host this survives the loss of a process; spread the services over hosts to survive the loss of one.
name: parley-replicated

x-parley: &parley
  # No shared `image`: services that build one tag at once race for it. They share the build cache instead.
  build: {context: ../.., dockerfile: deploy/docker/Dockerfile}
  restart: unless-stopped
  stop_grace_period: 45s
  read_only: true
  tmpfs: ["/tmp:exec"]
  cap_drop: [ALL]
  security_opt: ["no-new-privileges:true"]
  ulimits: {nofile: 65536, core: 0}

x-web: &web
  PARLEY_WEB: 0.0.0.0:7422
  PARLEY_WEB_URL: https://${PUBLIC_HOST}
  # That port is not published, so only this host and its containers reach it. Docker picks their addresses from these.
  PARLEY_WEB_PROXY: 10.0.0.0/8,172.16.0.0/12,192.168.0.0/16

x-relay: &relay
  <<: *parley
  command: [relay]
  environment:
    <<: *web
    PARLEY_ENROL: /run/secrets/relay-link
    PARLEY_KEYSERVER: keyserver:7421
    PARLEY_MONGO_FILE: /run/secrets/mongo-uri
    PARLEY_MONGO_CA: /run/secrets/mongo-ca
  secrets: [relay-link, mongo-uri, mongo-ca]
  networks: [default, database]
  depends_on:
    keyserver: {condition: service_healthy}
    mongo-setup: {condition: service_completed_successfully}

x-mongo: &mongo
  image: mongo:${MONGO_VERSION:-8.0}
  restart: unless-stopped
  # mongod takes only a key file that belongs to it alone, which a mounted secret does not.
  entrypoint:
    - bash
    - -ec
    - >-
      install -o mongodb -m 400 /run/secrets/mongo-keyfile /tmp/keyfile;
      exec docker-entrypoint.sh mongod --replSet parley --bind_ip_all --keyFile /tmp/keyfile --tlsMode requireTLS
      --tlsCertificateKeyFile /run/secrets/mongo-tls --tlsCAFile /run/secrets/mongo-ca --tlsAllowConnectionsWithoutCertificates
  healthcheck:
    test: [CMD, bash, -c, "</dev/tcp/127.0.0.1/27017"]
    interval: 10s
    start_period: 60s
  secrets: [mongo-keyfile, mongo-tls, mongo-ca]
  networks: [database]
  ulimits: {nofile: 65536}

services:
  keyserver:
    <<: *parley
    command: [keyserver]
    environment:
      <<: *web
      PARLEY_PUBLIC_HOST: ${PUBLIC_HOST:?Set PUBLIC_HOST to the name that users reach this machine by.}
      PARLEY_RELAY: ${PUBLIC_HOST}:7420,${PUBLIC_HOST}:7422
    env_file: [{path: parley.env, required: false}]
    ports: ["7421:7421"]
    volumes: ["keyserver:/data", "keyserver-backups:/backups"]
  relay-1: {<<: *relay, ports: ["7420:7420"], volumes: ["relay-1:/data", "relay-backups:/backups"]}
  relay-2: {<<: *relay, ports: ["7422:7420"], volumes: ["relay-2:/data", "relay-backups:/backups"]}
  caddy:
    image: caddy:2
    environment:
      PUBLIC_HOST: ${PUBLIC_HOST}
      KEYSERVER_WEB: keyserver:7422
      RELAYS_WEB: relay-1:7422 relay-2:7422
      UNSUBSCRIBE_WEB: keyserver:7423
    ports: ["80:80", "443:443"]
    volumes: ["../Caddyfile:/etc/caddy/Caddyfile:ro", "caddy:/data"]
    restart: unless-stopped
    read_only: true
    tmpfs: [/config]
    cap_drop: [ALL]
    cap_add: [NET_BIND_SERVICE]
    security_opt: ["no-new-privileges:true"]
    ulimits: {nofile: 65536, core: 0}
  mongo-1: {<<: *mongo, volumes: ["mongo-1:/data/db"]}
  mongo-2: {<<: *mongo, volumes: ["mongo-2:/data/db"]}
  mongo-3: {<<: *mongo, volumes: ["mongo-3:/data/db"]}
  mongo-setup:
    image: mongo:${MONGO_VERSION:-8.0}
    # MongoDB lets only a client on its own loopback make the first user.
    network_mode: service:mongo-1
    entrypoint: [mongosh, --quiet, --tls, --tlsCAFile, /run/secrets/mongo-ca, --host, 127.0.0.1, /mongo-setup.js]
    volumes: ["./mongo-setup.js:/mongo-setup.js:ro"]
    secrets: [mongo-ca, mongo-password, mongo-root-password]
    depends_on:
      mongo-1: {condition: service_healthy}
      mongo-2: {condition: service_healthy}
      mongo-3: {condition: service_healthy}

networks:
  database: {internal: true}

secrets:
  relay-link: {file: secrets/relay.link}
  mongo-uri: {file: secrets/mongo.uri}
  mongo-ca: {file: secrets/mongo-ca.pem}
  mongo-tls: {file: secrets/mongo.pem}
  mongo-keyfile: {file: secrets/mongo.keyfile}
  mongo-password: {file: secrets/mongo.password}
  mongo-root-password: {file: secrets/mongo-root.password}

volumes:
  caddy:
  keyserver:
  keyserver-backups:
  relay-1:
  relay-2:
  relay-backups:
  mongo-1:
  mongo-2:
  mongo-3:
