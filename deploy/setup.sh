#!/bin/sh
# Writes .env, with new secrets: ./setup.sh DOMAIN [postgres]
set -eu
cd "$(dirname "$0")"

fail() { echo "$1" >&2; exit 1; }
secret() { od -An -N32 -tx1 /dev/urandom | tr -d ' \n'; }

usage="Usage: ./setup.sh DOMAIN [postgres], with a DOMAIN such as chat.example.com"
case "${1:-}" in "" | *[!A-Za-z0-9.-]*) fail "$usage" ;; esac
case "${2:-}" in "" | postgres) ;; *) fail "$usage" ;; esac
[ ! -e .env ] || fail ".env exists already, and holds the key to your data. Edit it instead."

umask 077
{
    echo "DOMAIN=$1"
    echo "STAGEDOOR_SECRET_KEY=$(secret)"
    if [ "${2:-}" = postgres ]; then
        password=$(secret)
        echo "COMPOSE_PROFILES=postgres"
        echo "POSTGRES_PASSWORD=$password"
        echo "STAGEDOOR_DATABASE_URL=postgresql://stagedoor:$password@postgres/stagedoor"
    fi
} >.env
echo "Wrote $PWD/.env. Keep a copy of it elsewhere: no backup can be restored without its key."
