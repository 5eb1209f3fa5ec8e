# From the checkout's root: docker build -f deploy/docker/Dockerfile -t parley .
FROM maven:3.9-eclipse-temurin-17 AS build
WORKDIR /source
COPY . .
RUN --mount=type=cache,target=/root/.m2 mvn -B -q -Dquick -Dmaven.test.skip -pl cli -am package

FROM eclipse-temurin:17-jre-noble
RUN useradd --uid 7420 --no-create-home --home-dir /data parley && install -d -o parley -m 700 /data /backups
COPY --from=build /source/cli/target/parley.jar /opt/parley/parley.jar
COPY --chmod=755 deploy/docker/parley /usr/local/bin/parley
USER 7420
ENV PARLEY_DATA=/data PARLEY_BIND=0.0.0.0 PARLEY_STATUS=0.0.0.0:7429 PARLEY_LOG_FORMAT=json
VOLUME /data
EXPOSE 7420 7421
HEALTHCHECK --interval=15s --timeout=15s --start-period=60s \
  CMD ["bash", "-c", "exec 3<>/dev/tcp/127.0.0.1/7429 && printf 'GET /ready HTTP/1.0\\r\\n\\r\\n' >&3 && grep -qx ready <&3"]
ENTRYPOINT ["parley"]
CMD ["serve"]
