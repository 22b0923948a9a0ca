# From the top of the repository: docker build -f deploy/Dockerfile -t durak-bot .
FROM python:3.11-slim-bookworm AS build
COPY . /source
RUN python -m venv /opt/durak \
    && /opt/durak/bin/pip install --no-cache-dir -c /source/.ci/constraints.txt "/source[postgres]"

FROM python:3.11-slim-bookworm
# Pillow needs FriBiDi to draw right-to-left names.
RUN apt-get update \
    && apt-get install -y --no-install-recommends libfribidi0 \
    && rm -rf /var/lib/apt/lists/* \
    && useradd --uid 10001 --no-create-home --shell /usr/sbin/nologin durak \
    && install -d -o durak -g durak -m 700 /data
COPY --from=build /opt/durak /opt/durak
ENV PATH=/opt/durak/bin:$PATH HTTP_HOST=0.0.0.0 HTTP_PORT=8080
USER 10001
WORKDIR /data
VOLUME /data
EXPOSE 8080
HEALTHCHECK --start-period=30s --timeout=10s CMD ["python", "-c", \
    "import http.client, os; \
    c = http.client.HTTPConnection('127.0.0.1', int(os.environ['HTTP_PORT'])); \
    c.request('GET', '/healthz'); raise SystemExit(c.getresponse().status != 200)"]
ENTRYPOINT ["durak-bot"]
