"""A pvserver on this machine."""
import contextlib
import os
import socket
import subprocess
import unittest

from paraview import simple

import support


def connect(ranks=None):
    """The server dials a port of ours, as ParaView 5.11 cannot bind it to loopback. It ends with
    the connection."""
    if ranks and not support.HAS_MPI:
        raise unittest.SkipTest("this ParaView has no MPI")
    with socket.socket() as probe:
        probe.bind(("127.0.0.1", 0))
        port = probe.getsockname()[1]
    process = subprocess.Popen(
        ([support.ROOT / "tools/ranks", str(ranks)] if ranks else [])
        + [os.path.join(os.environ["HILLSHADE_PARAVIEW_BIN"], "pvserver"), "--disable-registry",
           "--reverse-connection", "--client-host=127.0.0.1", f"--server-port={port}"],
        env=support.outside_mpi())
    simple.ReverseConnect(str(port))
    return process


@contextlib.contextmanager
def server(ranks=None):
    process = connect(ranks)
    try:
        yield
    finally:
        simple.Disconnect()
        process.terminate()
        process.wait()
