"""An SFTP server on loopback: sftp-server.py PORT FOLDER.

FOLDER holds `host-key`, `users.json` (passwords by user name, read at each login), `authorized-keys` and `home`, which
every user sees as the root. No user of the system is involved, so it needs no privileges.
"""

import asyncio
import json
import sys
from pathlib import Path

import asyncssh

port, folder = int(sys.argv[1]), Path(sys.argv[2])


class Server(asyncssh.SSHServer):
    def password_auth_supported(self):
        return True

    def validate_password(self, username, password):
        return json.loads((folder / "users.json").read_text("utf-8")).get(username) == password


async def main():
    await asyncssh.listen(
        "127.0.0.1",
        port,
        server_factory=Server,
        server_host_keys=[folder / "host-key"],
        authorized_client_keys=str(folder / "authorized-keys"),
        sftp_factory=lambda channel: asyncssh.SFTPServer(channel, chroot=bytes(folder / "home")),
        gss_host=None,
    )
    print("listening", flush=True)
    await asyncio.Event().wait()


asyncio.run(main())
