"""Starts LocalStack on loopback."""

import functools
import os
import sys
import threading

from localstack.runtime.main import main
from localstack.services.apigateway.next_gen.execute_api.integrations import aws as lambda_proxy
from localstack.services.lambda_ import runtimes
from localstack.services.lambda_.invocation import logs, metrics
from twisted.internet.endpoints import TCP4ServerEndpoint

from hostmode import pollers


def listen_on_loopback() -> None:
    """LocalStack ignores the IPv4 host in GATEWAY_LISTEN, and would bind every interface."""
    TCP4ServerEndpoint.__init__ = functools.partialmethod(TCP4ServerEndpoint.__init__, interface="127.0.0.1")


def skip_cloudwatch() -> None:
    """Storing each invocation's logs and metrics costs more than a small task does. Logs go to files instead."""
    logs.LogHandler.add_logs = lambda *_args, **_kwargs: None
    metrics.publish_lambda_metric = lambda *_args, **_kwargs: None


def honour_any_binary_type() -> None:
    """In API Gateway, a binary media type of */* matches every request. In LocalStack it matches none."""
    matches = lambda_proxy.mime_type_matches_binary_media_types
    lambda_proxy.mime_type_matches_binary_media_types = lambda mime_type, binary_media_types: (
        "*/*" in binary_media_types or matches(mime_type, binary_media_types)
    )


def accept_node_26() -> None:
    """This release of LocalStack is older than that runtime. Functions run on the host's Node anyway."""
    runtimes.ALL_RUNTIMES.append("nodejs26.x")


def exit_with_parent() -> None:
    """Standard input is a pipe from the launcher, so it closes however the launcher ends."""
    sys.stdin.read()
    os._exit(0)


threading.Thread(target=exit_with_parent, daemon=True).start()
listen_on_loopback()
skip_cloudwatch()
honour_any_binary_type()
accept_node_26()
pollers.poll_concurrently()
main()
