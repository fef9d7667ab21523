"""The yardstick: a bare FastAPI route that answers with the JSON that it is sent."""

import socket
import sys

import uvicorn
from fastapi import FastAPI
from pydantic import BaseModel

app = FastAPI()


class Move(BaseModel):
    move: str
    version: int


@app.post("/echo")
async def echo(body: Move) -> Move:
    return body


if __name__ == "__main__":
    listener = socket.socket(fileno=int(sys.argv[1]))
    uvicorn.Server(uvicorn.Config(app, log_level="warning")).run([listener])
