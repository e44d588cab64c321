# Copy deploy/example.env to .env, fill it in, then: docker compose up --detach --build
name: spider

x-service: &service
  restart: unless-stopped
  logging:
    driver: json-file
    options: { max-size: 20m, max-file: "5" }

x-spider: &spider
  <<: *service
  build: .
  init: true
  cap_drop: [ALL]
  security_opt: ["no-new-privileges:true"]
  volumes: ["data:/data"]
  environment:
    DATABASE_URL: postgres://spider@postgres:5432/spider
    # Not in the URL, where some characters would need escaping.
    PGPASSWORD: ${POSTGRES_PASSWORD:?set it in .env}
    REDIS_URL: redis://redis:6379
    SPIDER_ALLOWED_HOSTS: ${SPIDER_DOMAIN:?set it in .env}
    SPIDER_HTTPS: "true"
    SPIDER_PROXIES: "1"
    SPIDER_WORKER: "false"
    SPIDER_SECRET_KEY: ${SPIDER_SECRET_KEY:?set it in .env}
    SPIDER_BACKUPS: ${SPIDER_BACKUPS:-}
    EMAIL_URL: ${EMAIL_URL:-}
    SPIDER_EMAIL_FROM: ${SPIDER_EMAIL_FROM:-}
    SPIDER_URL: ${SPIDER_URL:-}
    SPIDER_OUTBOUND_HOSTS: ${SPIDER_OUTBOUND_HOSTS:-}
    SPIDER_METRICS_TOKEN: ${SPIDER_METRICS_TOKEN:-}
    SPIDER_LOG_FORMAT: ${SPIDER_LOG_FORMAT:-json}
    SPIDER_LOG_LEVEL: ${SPIDER_LOG_LEVEL:-info}
    SPIDER_MESSAGE_RATE: ${SPIDER_MESSAGE_RATE:-}
    SPIDER_SOCKETS_PER_PLAYER: ${SPIDER_SOCKETS_PER_PLAYER:-}
    SPIDER_SOCKETS_PER_ADDRESS: ${SPIDER_SOCKETS_PER_ADDRESS:-}
    SPIDER_ARRIVALS_PER_ADDRESS: ${SPIDER_ARRIVALS_PER_ADDRESS:-}

x-migrated: &migrated
  migrate: { condition: service_completed_successfully }
  redis: { condition: service_healthy }

services:
  proxy:
    <<: *service
    image: caddy:2
    # Caddy refuses a comma with no space after it.
    command:
      - sh
      - -c
      - SPIDER_DOMAIN=$$(echo "$$SPIDER_DOMAIN" | tr ",;" "  ") exec caddy run --config /etc/caddy/Caddyfile
    networks: [default, public]
    ports: ["80:80", "443:443"]
    environment:
      SPIDER_DOMAIN: ${SPIDER_DOMAIN}
    volumes:
      - ./deploy/Caddyfile:/etc/caddy/Caddyfile:ro
      - certificates:/data
    ulimits: { nofile: 262144 }
    depends_on:
      web: { condition: service_healthy }
    healthcheck:
      test: [CMD, nc, -z, 127.0.0.1, "443"]
      interval: 10s

  web:
    <<: *spider
    command: [spider, serve, --host, 0.0.0.0, --port, "8000"]
    deploy:
      replicas: ${SPIDER_REPLICAS:-2}
    ulimits: { nofile: 65536 }
    stop_grace_period: 20s
    depends_on: *migrated
    healthcheck:
      test: [CMD, python, -c, "import urllib.request as r; r.urlopen('http://127.0.0.1:8000/readyz')"]
      interval: 10s
      timeout: 5s
      start_period: 30s

  worker:
    <<: *spider
    command: [spider, manage, worker, --heartbeat, /tmp/worker-heartbeat]
    depends_on: *migrated
    healthcheck:
      # Its longest job takes half a minute, and its first compilation up to a few.
      test: [CMD-SHELL, "find /tmp/worker-heartbeat -mmin -2 | grep -q ."]
      interval: 30s
      start_period: 5m

  migrate:
    <<: *spider
    command: [spider, manage, migrate, --no-input]
    restart: "no"
    depends_on:
      postgres: { condition: service_healthy }

  postgres:
    <<: *service
    image: postgres:15
    # A frozen web process must not keep a race locked.
    command: [postgres, --max_connections=200, --idle_in_transaction_session_timeout=60s]
    shm_size: 256mb
    environment:
      POSTGRES_USER: spider
      POSTGRES_PASSWORD: ${POSTGRES_PASSWORD}
    volumes: ["postgres:/var/lib/postgresql/data"]
    healthcheck:
      test: [CMD, pg_isready, --host=127.0.0.1, --username=spider]
      interval: 5s

  # It holds nothing that must survive a restart.
  redis:
    <<: *service
    image: redis:7
    command: [redis-server, --save, "", --maxmemory, 256mb, --maxmemory-policy, allkeys-lru]
    healthcheck:
      test: [CMD, redis-cli, ping]
      interval: 5s

# Without IPv6 here, Docker would drop those visitors or give them all one address. The default
# network stays IPv4, as the web processes are.
networks:
  public:
    enable_ipv6: ${SPIDER_IPV6:-true}

volumes:
  certificates:
  data:
  postgres:
