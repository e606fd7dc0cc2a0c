"""Serves methods over native gRPC."""

from collections.abc import AsyncIterator, Mapping
from contextlib import aclosing
from typing import Any, NoReturn, TypeAlias
from urllib.parse import unquote

import grpc

from spoons_common.service_calls import authorization_of
from spoons_game.transport.rpc import (
    Call,
    Method,
    ServerStream,
    Unary,
    as_rpc_error,
    parse_request,
)

_Context: TypeAlias = "grpc.aio.ServicerContext[bytes, bytes]"


def add_service(server: grpc.aio.Server, service: str, methods: Mapping[str, Method]) -> None:
    handlers = {
        name: _unary(method) if isinstance(method, Unary) else _stream(method)
        for name, method in methods.items()
    }
    server.add_generic_rpc_handlers([grpc.method_handlers_generic_handler(service, handlers)])


def _unary(method: Unary) -> "grpc.RpcMethodHandler[Any, Any]":
    async def handle(payload: bytes, context: _Context) -> bytes:
        try:
            return await method.handle(parse_request(method.request_type, payload), _call(context))
        except Exception as error:
            await _abort(context, error)

    return grpc.unary_unary_rpc_method_handler(handle)


def _stream(method: ServerStream) -> "grpc.RpcMethodHandler[Any, Any]":
    async def handle(payload: bytes, context: _Context) -> None:
        try:
            request = parse_request(method.request_type, payload)
            async with aclosing(method.handle(request, _call(context))) as replies:
                await _write_all(replies, context)
        except Exception as error:
            await _abort(context, error)

    return grpc.unary_stream_rpc_method_handler(handle)


async def _write_all(replies: AsyncIterator[bytes], context: _Context) -> None:
    async for reply in replies:
        try:
            await context.write(reply)
        except grpc.aio.InternalError:  # The client has gone.
            return


def _call(context: _Context) -> Call:
    # A peer is written as `ipv4:127.0.0.1:5000` or `ipv6:%5B::1%5D:5000`.
    address = unquote(context.peer()).partition(":")[2].rpartition(":")[0].strip("[]")
    return Call(authorization_of(context), address)


async def _abort(context: _Context, error: Exception) -> NoReturn:
    refusal = as_rpc_error(error)
    await context.abort(refusal.code, str(refusal))
