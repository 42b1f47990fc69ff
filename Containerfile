# Stampede, with the Redis that it runs for itself. `deploy/compose.yaml` puts Caddy in front.
FROM mambaorg/micromamba:2-debian12-slim AS build
USER root
RUN apt-get update && apt-get install --yes --no-install-recommends build-essential ca-certificates curl
WORKDIR /source
COPY . .
RUN ./x build

FROM debian:12-slim
RUN apt-get update && apt-get install --yes --no-install-recommends ca-certificates redis-server tzdata \
    && rm -rf /var/lib/apt/lists/* \
    && useradd --system --home-dir /data stampede && install -d -o stampede -m 700 /data
COPY --from=build /source/target/dist/stampede /usr/local/bin/
USER stampede
ENV STAMPEDE_DATA=/data STAMPEDE_LISTEN=0.0.0.0:3000
VOLUME /data
EXPOSE 3000
ENTRYPOINT ["stampede"]
CMD ["serve"]
