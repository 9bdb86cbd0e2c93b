#!/bin/sh
# `cargo judge check`, from any folder.
cd "$(dirname "$0")/.." && exec cargo judge check "$@"
