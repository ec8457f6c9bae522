# Any image with Python 3.11 and its venv module will do. This tag follows the series' security releases.
ARG BASE=python:3.11-slim
FROM ${BASE}

# The two secrets are optional. They let a build behind a mirror use its own pip settings and certificates.
COPY deploy/requirements.lock /app/
RUN --mount=type=secret,id=pip_conf,target=/etc/pip.conf --mount=type=secret,id=ca_bundle \
    python3 -m venv /opt/venv \
    && /opt/venv/bin/pip install --no-cache-dir --only-binary=:all: --no-deps --requirement /app/requirements.lock \
    && /opt/venv/bin/pip check

WORKDIR /app
COPY LICENSE app.py deploy/health.py ./
COPY .streamlit/config.toml .streamlit/
COPY linclass_core linclass_core
COPY linclass_app linclass_app
COPY pages pages
# Compiled now, because a read-only root cannot keep bytecode later.
RUN /opt/venv/bin/python -m compileall -q . && chmod -R a+rX .

# With few malloc arenas, the memory that one thread frees is there for the next.
ENV PATH=/opt/venv/bin:$PATH \
    HOME=/tmp \
    PORT=8501 \
    PYTHONUNBUFFERED=1 \
    OPENBLAS_NUM_THREADS=1 \
    MALLOC_ARENA_MAX=2 \
    STREAMLIT_SERVER_ADDRESS=0.0.0.0 \
    STREAMLIT_SERVER_HEADLESS=true

USER 10001:10001
EXPOSE 8501
HEALTHCHECK --interval=15s --timeout=5s --start-period=30s CMD ["python", "/app/health.py"]
# `exec` hands Streamlit the stop signal. Arguments to `docker run` become its flags.
ENTRYPOINT ["sh", "-c", "exec python -m linclass_app.hosts.command --server.port=\"$PORT\" \"$@\"", "linclass"]
CMD []
