#!/bin/sh
# Writes a cluster's signing secret and database password into a folder, once.
set -eu
umask 077
cd "${1:-/secrets}"

random() { od -An -N32 -tx1 /dev/urandom | tr -d ' \n'; }
keep() { [ -s "$1" ] || { echo "$2" >"$1.new" && mv "$1.new" "$1"; }; }

keep secret "$(random)"
keep database-password "$(random)"
keep database-url "postgres://fray:$(cat database-password)@postgres:5432/fray"
