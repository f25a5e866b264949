"""The baseline server, with the minimum work: one read for each action, and one write for each recipient.

A client's first message is "ROOM TEAM". A later message goes to the room if it starts with "s", and otherwise
to the team. Nothing is validated or stored.
"""

import select
import socket
from os import read, write

from websockets.frames import apply_mask

UPGRADE_RESPONSE = b"HTTP/1.1 101 Switching Protocols\r\nConnection: Upgrade\r\nUpgrade: websocket\r\n\r\n"


def main():
    listener = socket.create_server(("127.0.0.1", 0), backlog=4096)
    listener.setsockopt(socket.IPPROTO_TCP, socket.TCP_NODELAY, 1)
    print("port", listener.getsockname()[1], flush=True)
    poller, listener_fd, fds_by_audience, audiences_by_fd = select.epoll(), listener.fileno(), {}, {}
    poller.register(listener_fd, select.EPOLLIN)
    while True:
        for fd, _ in poller.poll():
            if fd == listener_fd:
                poller.register(listener.accept()[0].detach(), select.EPOLLIN)
            elif (data := read(fd, 4096)).startswith(b"GET"):
                write(fd, UPGRADE_RESPONSE)
            else:
                text = apply_mask(data[6:], data[2:6])
                frame = bytes([0x82, len(text)]) + text
                if fd in audiences_by_fd:
                    for recipient_fd in audiences_by_fd[fd][text.startswith(b"s")]:
                        write(recipient_fd, frame)
                else:
                    audiences_by_fd[fd] = [
                        fds_by_audience.setdefault(name, []) for name in (text, text.split()[0])
                    ]
                    for audience in audiences_by_fd[fd]:
                        audience.append(fd)
                    write(fd, frame)


if __name__ == "__main__":
    main()
