# Stagedoor behind HTTPS, restarted when it stops and backed up daily. See docs/deploy.md.
name: stagedoor

x-service: &service
  restart: unless-stopped
  logging: {driver: local}

x-stagedoor: &stagedoor
  <<: *service
  build: ..
  init: true
  stop_grace_period: 30s
  cap_drop: [ALL]
  security_opt: ["no-new-privileges:true"]
  env_file: .env
  environment:
    STAGEDOOR_PUBLIC_URL: https://${DOMAIN:?Run ./setup.sh YOUR.DOMAIN first}
    # Caddy's address, below. Only it is believed when it says which address a request came from.
    FORWARDED_ALLOW_IPS: ${NETWORK:-172.29.83}.2
  volumes: ["data:/data", "cache:/cache", "backups:/backups"]
  depends_on:
    postgres: {condition: service_healthy, required: false}

services:
  stagedoor:
    <<: *stagedoor
    healthcheck:
      test: [CMD, python, -c, "import urllib.request as r; r.urlopen('http://127.0.0.1:8000/healthz', timeout=8)"]
      interval: 30s
      timeout: 10s
      # The first start downloads a model.
      start_period: 15m

  caddy:
    <<: *service
    image: caddy:2
    ports: ["80:80", "443:443", "443:443/udp"]
    environment:
      DOMAIN: ${DOMAIN}
    volumes: ["./Caddyfile:/etc/caddy/Caddyfile:ro", "certificates:/data"]
    networks:
      default:
        ipv4_address: ${NETWORK:-172.29.83}.2

  backup:
    <<: *stagedoor
    # A backup that fails is tried again five minutes later.
    command:
      - sh
      - -c
      - while sleep 300; do stagedoor backup /backups --keep-days ${BACKUP_DAYS:-14} && sleep 86100; done

  postgres:
    <<: *service
    profiles: [postgres]
    image: postgres:17
    command: [postgres, -c, max_connections=300, -c, wal_recycle=off]
    shm_size: 256m
    environment:
      POSTGRES_USER: stagedoor
      POSTGRES_PASSWORD: ${POSTGRES_PASSWORD:-}
    volumes: ["postgres:/var/lib/postgresql/data"]
    healthcheck:
      test: [CMD, pg_isready, --host, 127.0.0.1, --username, stagedoor]
      interval: 5s
      start_period: 1m

  worker:
    <<: *stagedoor
    profiles: [postgres]
    command: [stagedoor, worker]
    deploy:
      replicas: ${WORKERS:-1}

networks:
  default:
    ipam:
      config:
        # The other containers take their addresses from the upper half, and so never Caddy's.
        - subnet: ${NETWORK:-172.29.83}.0/24
          ip_range: ${NETWORK:-172.29.83}.128/25

volumes:
  backups:
  cache:
  certificates:
  data:
  postgres:
