FROM python:3.11-slim-bookworm

ENV PIP_NO_CACHE_DIR=1 \
    PIP_ROOT_USER_ACTION=ignore \
    PYTHONUNBUFFERED=1 \
    STAGEDOOR_HOME=/data \
    STAGEDOOR_CACHE=/cache/stagedoor \
    HF_HOME=/cache/huggingface

# The libraries change less often than the code, so they have a layer of their own.
COPY requirements/run.txt /tmp/run.txt
RUN pip install --requirement /tmp/run.txt

COPY README.md pyproject.toml /tmp/stagedoor/
COPY src /tmp/stagedoor/src
RUN pip install --no-deps /tmp/stagedoor \
    && rm -r /tmp/stagedoor /tmp/run.txt \
    && useradd --uid 10001 --create-home stagedoor \
    && install --directory --owner stagedoor --mode 700 /data /cache /backups

USER stagedoor
WORKDIR /data
VOLUME ["/data", "/cache"]
EXPOSE 8000
CMD ["stagedoor", "serve", "--host", "0.0.0.0"]
