#!/bin/sh
# Puts Downhill in this user's menu of applications. The game stays in this folder.
set -eu
here=$(cd "$(dirname "$0")" && pwd)
data=${XDG_DATA_HOME:-$HOME/.local/share}
mkdir -p "$data/applications" "$data/icons/hicolor/256x256/apps"
cp "$here/downhill.png" "$data/icons/hicolor/256x256/apps/"
# A desktop file has its own rules for quoting, and reads each backslash twice.
program=$(printf '%s' "$here/downhill" | sed 's/\\/\\\\\\\\/g; s/["`$]/\\\\&/g; s/%/%%/g')
{ grep -v '^Exec=' "$here/downhill.desktop" && printf 'Exec="%s"\n' "$program"; } >"$data/applications/downhill.desktop"
echo "Downhill is in your menu. To take it out, delete $data/applications/downhill.desktop"
