#!/usr/bin/env bash
# Installs whichever of Chromium, kcat, PostgreSQL and Helm the tests do not find.
# Where it cannot, it prints the one command that will, and fails.
set -euo pipefail

HELM_VERSION=4.2.0
helm_dir="${PATCHBAY_CACHE:-${XDG_CACHE_HOME:-$HOME/.cache}/patchbay}/helm"

has() {
  for program in "$@"; do command -v "$program" >/dev/null && return; done
  return 1
}

missing=()
has "${PATCHBAY_CHROMIUM:-}" chromium-headless-shell chromium chromium-browser google-chrome || missing+=(Chromium)
has kcat || missing+=(kcat)
has initdb /usr/lib/postgresql/*/bin/initdb || missing+=(PostgreSQL)
has "${PATCHBAY_HELM:-}" helm "$helm_dir/bin/helm" || missing+=(Helm)
[ ${#missing[@]} -gt 0 ] || exit 0

manager=
for each in apt-get dnf brew; do has "$each" && manager=$each && break; done
if [ -z "$manager" ]; then
  echo "The tests need ${missing[*]}, and this machine has none of apt-get, dnf and brew. With Homebrew, run:" >&2
  manager=brew
fi

packages=()
fetch_helm=
for tool in "${missing[@]}"; do
  case "$manager $tool" in
    'apt-get Chromium') packages+=(chromium-headless-shell fonts-liberation) ;;
    *Chromium) packages+=(chromium) ;;
    *kcat) packages+=(kcat) ;;
    'dnf PostgreSQL') packages+=(postgresql-server postgresql) ;;
    *PostgreSQL) packages+=(postgresql) ;;
    # Debian has no package of Helm.
    'apt-get Helm') fetch_helm=yes ;;
    *Helm) packages+=(helm) ;;
  esac
done

steps=()
if [ ${#packages[@]} -gt 0 ]; then
  sudo=
  [ "$(id -u)" = 0 ] || sudo='sudo '
  case $manager in
    apt-get) steps+=("${sudo}apt-get update -qq" "${sudo}apt-get install -y -qq --no-install-recommends ${packages[*]}") ;;
    dnf) steps+=("${sudo}dnf install -y ${packages[*]}") ;;
    brew) steps+=("brew install ${packages[*]}") ;;
  esac
fi
if [ -n "$fetch_helm" ]; then
  dir=$(printf %q "$helm_dir")
  if has micromamba; then
    steps+=("micromamba create -y -q -p $dir -c conda-forge kubernetes-helm")
  else
    platform="linux-$(dpkg --print-architecture)"
    archive="https://get.helm.sh/helm-v$HELM_VERSION-$platform.tar.gz"
    steps+=("mkdir -p $dir/bin" "curl -fsSL $archive | tar -xz -C $dir/bin --strip-components 1 $platform/helm")
  fi
fi

command=$(printf ' && %s' "${steps[@]}")
command=${command# && }
if has "$manager"; then
  echo "Installing what the tests need: ${missing[*]}."
  DEBIAN_FRONTEND=noninteractive bash -o pipefail -c "$command" && exit 0
  echo "Could not install ${missing[*]}. Run this with the right to install and a network, and then the tests again:" >&2
fi
printf '\n  %s\n\n' "$command" >&2
exit 1
