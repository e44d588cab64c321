FROM python:3.11-slim-bookworm AS build
WORKDIR /source
COPY . .
# Building the wheel bundles the front end, with a Node that it fetches for itself.
RUN python -m venv /opt/spider \
    && /opt/spider/bin/pip install --no-cache-dir --constraint constraints.txt .

FROM python:3.11-slim-bookworm
RUN useradd --uid 10001 --create-home spider && install --directory --owner spider /data
COPY --from=build /opt/spider /opt/spider
ENV PATH=/opt/spider/bin:$PATH \
    PYTHONUNBUFFERED=1 \
    SPIDER_DATA_DIR=/data \
    NUMBA_CACHE_DIR=/data/numba
USER 10001
WORKDIR /data
EXPOSE 8000
CMD ["spider", "serve", "--host", "0.0.0.0"]
