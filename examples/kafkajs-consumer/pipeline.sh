#!/bin/sh
# Usage: pipeline.sh VERSION, with READERSHIP_URL and READERSHIP_TOKEN set.
set -eu
version=$1

readership fixtures --out fixtures
if npm test; then result=passed; else result=failed; fi
readership record-verification --version "$version" --result "$result" --fixtures fixtures
readership can-i-deploy --version "$version"
[ "$result" = passed ]

# Deploy here, and then tell the inventory.
readership record-deployment --version "$version"
