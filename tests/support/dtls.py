"""The server's side of DTLS 1.2 with TLS_PSK_WITH_AES_128_GCM_SHA256 (RFC 6347, 4279 and 5487)."""

import hashlib
import hmac
import os
import struct

from cryptography.exceptions import InvalidTag
from cryptography.hazmat.primitives.ciphers.aead import AESGCM

VERSION, SUITE = b"\xfe\xfd", b"\x00\xa8"
CHANGE_CIPHER, ALERT, HANDSHAKE, DATA = 20, 21, 22, 23
CLIENT_HELLO, SERVER_HELLO, VERIFY, HELLO_DONE, KEY_EXCHANGE, FINISHED = 1, 2, 3, 14, 16, 20
BAD_RECORD_MAC, UNKNOWN_IDENTITY = 20, 115


def _expand(secret, seed, size):
    output, link = b"", seed
    while len(output) < size:
        link = hmac.digest(secret, link, "sha256")
        output += hmac.digest(secret, link + seed, "sha256")
    return output[:size]


def _message(kind, number, body):
    size = len(body).to_bytes(3)
    return bytes([kind]) + size + number.to_bytes(2) + bytes(3) + size + body


class DtlsSession:
    """One client. `key_for(identity)` gives its key or None; `alerts` makes refusals heard."""

    def __init__(self, send, key_for, deliver, alerts=True):
        self._send, self._key_for, self._deliver, self._alerts = send, key_for, deliver, alerts
        self._cookie, self._random = os.urandom(16), os.urandom(32)
        self._records_sent = 0
        self._master = self._reader = None
        self._nonces = set()
        self.identity = None
        self.is_open = False

    def receive(self, datagram):
        while datagram:
            kind, number, size = struct.unpack_from(">B2x8sH", datagram)
            body, datagram = datagram[13 : 13 + size], datagram[13 + size :]
            if number[:2] != bytes(2) and (body := self._decrypt(kind, number, body)) is None:
                continue
            if kind == HANDSHAKE:
                steps = {
                    CLIENT_HELLO: self._hello,
                    KEY_EXCHANGE: self._keys,
                    FINISHED: self._finish,
                }
                steps[body[0]](body)
            elif kind == DATA:
                assert self.is_open
                assert number[:2] == b"\0\1"
                self._deliver(body)

    def _hello(self, message):
        self._client_random, rest = message[14:46], message[46:]
        rest = rest[1 + rest[0] :]
        cookie, suites = rest[1 : 1 + rest[0]], rest[1 + rest[0] :]
        number = int.from_bytes(message[4:6])
        if cookie != self._cookie:
            self._send(
                self._plain(HANDSHAKE, _message(VERIFY, 0, VERSION + b"\x10" + self._cookie))
            )
            return
        assert SUITE in suites[2 : 2 + int.from_bytes(suites[:2])]
        hello = _message(SERVER_HELLO, number, VERSION + self._random + b"\0" + SUITE + b"\0")
        done = _message(HELLO_DONE, number + 1, b"")
        self._transcript, self._last_number = message + hello + done, number + 2
        self._send(self._plain(HANDSHAKE, hello) + self._plain(HANDSHAKE, done))

    def _keys(self, message):
        self._transcript += message
        self.identity = message[14:].decode()
        if (key := self._key_for(self.identity)) is None:
            self._refuse(UNKNOWN_IDENTITY)
            return
        size = len(key).to_bytes(2)
        seed = b"master secret" + self._client_random + self._random
        self._master = _expand(size + bytes(len(key)) + size + key, seed, 48)
        block = _expand(self._master, b"key expansion" + self._random + self._client_random, 40)
        theirs, ours, self._their_salt, self._our_salt = struct.unpack("16s16s4s4s", block)
        self._reader, self._writer = AESGCM(theirs), AESGCM(ours)

    def _finish(self, message):
        assert message[12:] == self._proof(b"client finished")
        self._transcript += message
        finished = _message(FINISHED, self._last_number, self._proof(b"server finished"))
        number, kind = b"\0\1" + bytes(6), bytes([HANDSHAKE]) + VERSION
        about = number + kind + len(finished).to_bytes(2)
        sealed = number + self._writer.encrypt(self._our_salt + number, finished, about)
        self.is_open = True
        last = kind + number + len(sealed).to_bytes(2) + sealed
        self._send(self._plain(CHANGE_CIPHER, b"\1") + last)

    def _proof(self, label):
        return _expand(self._master, label + hashlib.sha256(self._transcript).digest(), 12)

    def _decrypt(self, kind, number, body):
        if self._reader is None:
            return None
        nonce = body[:8]
        assert nonce not in self._nonces
        self._nonces.add(nonce)
        about = number + bytes([kind]) + VERSION + (len(body) - 24).to_bytes(2)
        try:
            return self._reader.decrypt(self._their_salt + nonce, body[8:], about)
        except InvalidTag:
            self._refuse(BAD_RECORD_MAC)
            return None

    def _refuse(self, reason):
        if self._alerts:
            self._send(self._plain(ALERT, bytes([2, reason])))

    def _plain(self, kind, body):
        self._records_sent += 1
        number = (self._records_sent - 1).to_bytes(8)
        return bytes([kind]) + VERSION + number + len(body).to_bytes(2) + body
