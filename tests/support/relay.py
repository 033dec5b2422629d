"""A stretch of network on loopback, which can lose its links without closing them, as Wi-Fi does to a sleeper."""

import contextlib
import socket
import threading


class Relay:
    def __init__(self, target):
        host, _, port = target.rpartition(":")
        self._target = host, int(port)
        self._door = socket.create_server(("127.0.0.1", 0))
        self.address = f"127.0.0.1:{self._door.getsockname()[1]}"
        self._ends, self._dead = [], set()
        self._is_cut = False

    def __enter__(self):
        threading.Thread(target=self._admit, daemon=True).start()
        return self

    def __exit__(self, *_):
        self._shut([self._door, *self._ends])
        for end in (self._door, *self._ends):
            end.close()

    def drop(self):
        """Both ends of each open link are told that it has closed."""
        self._shut(list(self._ends))

    def lose_answers(self):
        """The links that are open now still reach the host, but bring nothing back."""
        self._dead.update(self._ends[1::2])

    def cut(self):
        """Nothing passes and nobody is told. Links that are begun meanwhile hang for ever, even after `mend`."""
        self._is_cut = True
        self.go_dead()

    def mend(self):
        self._is_cut = False

    def go_dead(self):
        """The links that are open now carry nothing more. New ones work."""
        self._dead.update(self._ends)

    def _shut(self, ends):
        for end in ends:
            with contextlib.suppress(OSError):
                end.shutdown(socket.SHUT_RDWR)

    def _admit(self):
        with contextlib.suppress(OSError):
            while True:
                ends = self._door.accept()[0], socket.create_connection(self._target)
                self._ends += ends
                if self._is_cut:
                    self._dead.update(ends)
                for way in (ends, ends[::-1]):
                    threading.Thread(target=self._carry, args=way, daemon=True).start()

    def _carry(self, source, sink):
        with contextlib.suppress(OSError):
            while (data := source.recv(65536)) and source not in self._dead:
                sink.sendall(data)
            if source not in self._dead:
                sink.shutdown(socket.SHUT_WR)
