# Several replicas behind nginx: docker compose -f deploy/compose.yaml up --build
name: linclass

x-confined: &confined
  read_only: true
  cap_drop: [ALL]
  security_opt: ["no-new-privileges:true"]
  restart: unless-stopped

services:
  app:
    <<: *confined
    build: ..
    tmpfs: ["/tmp:size=256m"]
    environment:
      # Only nginx can reach the replicas, so they may believe the address that it passes on.
      FORWARDED_ALLOW_IPS: "*"
      STREAMLIT_SERVER_BASE_URL_PATH: ${BASE_PATH:-}
    deploy:
      replicas: ${REPLICAS:-2}
      resources:
        limits:
          memory: ${REPLICA_MEMORY:-2g}

  proxy:
    <<: *confined
    image: nginx:stable-alpine
    pull_policy: always
    user: "101:101"
    entrypoint: [nginx, -p, /tmp/, -e, stderr, -c, /etc/linclass/nginx.conf]
    tmpfs: ["/tmp:size=512m"]
    volumes: ["./nginx.conf:/etc/linclass/nginx.conf:ro"]
    ports: ["${PORT:-8501}:8080"]
    ulimits:
      nofile: 16384
    depends_on:
      app:
        condition: service_healthy
        # nginx looks the replicas up when it starts.
        restart: true
