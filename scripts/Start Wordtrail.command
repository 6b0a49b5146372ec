#!/usr/bin/env bash
# On a Mac, double-click this to start the game and open it in the browser.
exec "$(dirname "$0")/run" --open "$@"
