#!/usr/bin/env bash
# Writes the API reference, and draws every picture in the manual again.
set -euo pipefail
docs=$(cd "$(dirname "$0")" && pwd)

"$docs/../run" repl --out "$docs" <<<'local _ = nb.write("api.md", require("noisebox.reference.markdown")())'
bash "$docs/images/renew.sh"
