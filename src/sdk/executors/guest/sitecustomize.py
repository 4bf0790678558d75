"""Sends each TCP connection to the gateway, also from clients that ignore the proxy variables.

If AGENT_DIFF_ROUTED_HOSTS is set, it sends only the connections to those hosts.
Python imports this at start, because its directory is on PYTHONPATH.
"""

import os
import socket

PORT = int(os.environ["AGENT_DIFF_GATEWAY_PORT"])
GATEWAY = {socket.AF_INET: ("127.0.0.1", PORT), socket.AF_INET6: ("::ffff:127.0.0.1", PORT)}

_getaddrinfo = socket.getaddrinfo


def _route_all_hosts():
    def look_up_loopback(host, port, family=0, type=0, proto=0, flags=0):
        return _getaddrinfo("127.0.0.1", port, socket.AF_INET, type, proto, flags)

    def redirect(connect):
        return lambda self, address: connect(self, GATEWAY.get(self.family, address))

    socket.getaddrinfo = look_up_loopback
    socket.socket.connect = redirect(socket.socket.connect)
    socket.socket.connect_ex = redirect(socket.socket.connect_ex)


def _route_hosts(hosts):
    def look_up(host, port, family=0, type=0, proto=0, flags=0):
        name = host.decode() if isinstance(host, bytes) else host or ""
        if name.lower().rstrip(".") in hosts:
            return _getaddrinfo("127.0.0.1", PORT, socket.AF_INET, type, proto, flags)
        return _getaddrinfo(host, port, family, type, proto, flags)

    socket.getaddrinfo = look_up


def _pass_on_variables(names):
    """The MCP SDK starts a stdio server with only a few variables, which would leave its requests unrouted."""
    import subprocess

    variables = {name: os.environ[name] for name in names}
    start = subprocess.Popen.__init__

    def start_routed(self, *args, **options):
        env = options.get("env")
        if env is not None and "AGENT_DIFF_GATEWAY_PORT" not in env:
            options["env"] = {**env, **variables}
        start(self, *args, **options)

    subprocess.Popen.__init__ = start_routed


if "AGENT_DIFF_ROUTED_HOSTS" in os.environ:
    _route_hosts(os.environ["AGENT_DIFF_ROUTED_HOSTS"].split(","))
    _pass_on_variables(os.environ["AGENT_DIFF_ROUTING_VARIABLES"].split(","))
else:
    _route_all_hosts()
