"""Send uv where pip would go. A university sets up pip's mirror, and uv does not read that."""

import os
import re
from ast import literal_eval

SECTIONS = ("global", "install", ":env:")  # of pip's settings, each overruling the one before
VARIABLES = {
    "index-url": "UV_DEFAULT_INDEX",
    "extra-index-url": "UV_INDEX",
    "trusted-host": "UV_INSECURE_HOST",
    "cert": "SSL_CERT_FILE",
    "client-cert": "SSL_CLIENT_CERT",
}


def uv_variables(listing: str) -> dict[str, str]:
    """What `pip config list` says, as uv's variables. Options would show a password to others."""
    pip = {}
    for section in SECTIONS:
        for name, value in re.findall(rf"^{section}\.(.+?)=(.*)", listing, re.M):
            pip[name] = " ".join(literal_eval(value).splitlines()).strip()

    uv = {VARIABLES[name]: value for name, value in pip.items() if name in VARIABLES}
    uv["UV_SYSTEM_CERTS"] = "true"
    uv["UV_INDEX_STRATEGY"] = "unsafe-best-match"  # pip's way: look for a pin in every index
    if "find-links" in pip:
        uv["UV_FIND_LINKS"] = ",".join(pip["find-links"].split())
    if "proxy" in pip:
        uv["HTTP_PROXY"] = uv["HTTPS_PROXY"] = pip["proxy"]
    if pip.get("no-index", "no").lower() in ("1", "true", "yes", "on"):
        uv["UV_OFFLINE"] = "true"
    if os.name == "nt":
        uv["UV_LINK_MODE"] = "copy"  # hard links do not mix with OneDrive
    return uv
