"""A pvserver on this machine."""
import contextlib
import os
import socket
import subprocess
import unittest

from paraview import simple

import support


@contextlib.contextmanager
def server(ranks=None):
    """It dials a port of ours over loopback; ParaView 5.11 cannot bind it to loopback."""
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
    try:
        simple.ReverseConnect(str(port))
        yield
    finally:
        simple.Disconnect()
        process.terminate()
        process.wait()
