# From a checkout:  SHOP_ADDRESS=shop.example docker compose --file deploy/compose.yaml up --detach
name: stampede

services:
  shop:
    build: { context: .., dockerfile: Containerfile }
    restart: unless-stopped
    # Reaps a Redis that has stopped, and passes signals on.
    init: true
    stop_grace_period: 30s
    # For Stripe's keys and the mail server. The values below come first.
    env_file: stampede.env
    environment:
      STAMPEDE_PUBLIC_URL: https://${SHOP_ADDRESS:?the shop's domain}
      STAMPEDE_TRUSTED_PROXY: 172.29.7.10
    volumes: [data:/data]
    ulimits: { nofile: 262144 }

  caddy:
    image: caddy:2
    restart: unless-stopped
    environment:
      SHOP_ADDRESS: ${SHOP_ADDRESS}
      SHOP_SERVERS: shop:3000
    ports: ["80:80", "443:443", "443:443/udp"]
    volumes: [./Caddyfile:/etc/caddy/Caddyfile:ro, certificates:/data]
    networks: { default: { ipv4_address: 172.29.7.10 } }
    sysctls: { net.ipv4.ip_local_port_range: 10000 65535 }
    ulimits: { nofile: 262144 }

networks:
  default:
    ipam: { config: [{ subnet: 172.29.7.0/24 }] }

volumes:
  data:
  certificates:
