"""Turns an address into bytes, within limits of time and size, from public hosts alone."""

from __future__ import annotations

import http.client
import ipaddress
import socket
import ssl
import threading
from contextlib import suppress
from dataclasses import dataclass
from time import monotonic
from urllib.parse import quote, urljoin, urlsplit

from cardgen import limits
from cardgen.problems import Mistake, quoted
from cardgen.pulling.addresses import is_googles
from cardgen.version import __version__

SECONDS = 60  # for one file, with its redirects
REDIRECTS = 8
_CONNECTING = 10  # seconds for each of a host's addresses
_SHARE = (
    "in Google, choose Share, and set General access to Anyone with the link; "
    "or use File > Download, and save the file in the deck's folder"
)
_LOCAL = "add --allow-local if it is a server of your own"
# Where cloud machines hand out their secrets, beside the link-local addresses.
_METADATA = {ipaddress.ip_address(each) for each in ("100.100.100.200", "168.63.129.16", "fd00:ec2::254")}
_NAT64 = ipaddress.ip_network("64:ff9b::/96")


@dataclass(frozen=True)
class Answer:
    data: bytes
    kind: str  # its media type, such as text/csv


def download(address: str, allow_local: bool = False) -> Answer:
    """Raises Mistake for anything but a whole file. Each redirect is checked as the first address is."""
    deadline, asked = monotonic() + SECONDS, address
    for _ in range(REDIRECTS + 1):
        answer = _Request(address, allow_local, deadline).send()
        if isinstance(answer, Answer):
            if answer.kind == "text/html" and is_googles(asked):
                raise _not_shared()
            return answer
        address = answer
    raise Mistake(f"it redirects more than {REDIRECTS} times", "use the address of the file itself")


def _not_shared() -> Mistake:
    return Mistake("Google asks for a sign-in, so it is not shared", _SHARE)


def _check(host: str, number: str, allow_local: bool) -> None:
    ip = ipaddress.ip_address(number.partition("%")[0])
    if isinstance(ip, ipaddress.IPv6Address):
        translated = ipaddress.IPv4Address(int(ip) & 0xFFFFFFFF) if ip in _NAT64 else None
        ip = ip.ipv4_mapped or ip.sixtofour or translated or ip
    special = ip.is_link_local or ip.is_multicast or ip.is_unspecified or ip in _METADATA
    if special or (ip.is_reserved and not ip.is_loopback):
        raise Mistake(f"{host} is at {ip}, which cardgen never connects to", "use a public address")
    if not (allow_local or (ip.is_global and not getattr(ip, "is_site_local", False))):
        raise Mistake(f"{host} is on this computer or its own network", _LOCAL)


class _Request:
    def __init__(self, address: str, allow_local: bool, deadline: float) -> None:
        self.address, self.allow_local, self.deadline = address, allow_local, deadline
        try:
            parts = urlsplit(address)
            self.host = (parts.hostname or "").encode("idna").decode()
            self.port = parts.port or (443 if parts.scheme == "https" else 80)
        except ValueError:
            raise Mistake(f"{quoted(address)} is not a web address", "copy it again") from None
        if parts.scheme not in ("http", "https") or not self.host:
            raise Mistake(f"{quoted(address)} is not a web address", "use one that starts with https://")
        if parts.scheme == "http" and not allow_local:
            raise Mistake(f"{quoted(address)} is not an https address", f"write https://, or {_LOCAL}")
        if parts.username is not None:
            raise Mistake("the address holds a user's name or password", "use a link that needs neither")
        if self.host == "accounts.google.com":
            raise _not_shared()
        self.secure = parts.scheme == "https"
        self.target = quote(
            (parts.path or "/") + (f"?{parts.query}" if parts.query else ""), "%/:?=&@+,;!$'()*"
        )

    def send(self) -> Answer | str:
        """The file, or the address that the server points to."""
        try:
            with self._connected() as stream, stream.dup() as handle:
                # A timeout alone would let a server hold us for ever by sending a byte now and then.
                timer = threading.Timer(self._left(), _hang_up, [handle])
                timer.start()
                try:
                    answer = self._exchange(stream)
                finally:
                    timer.cancel()
            self._left()
            return answer
        except socket.gaierror:
            hint = "check the address, and that this computer is online"
            raise Mistake(f"the host {self.host} was not found", hint) from None
        except ssl.SSLCertVerificationError as error:
            message = f"the certificate of {self.host} is not trusted: {error.verify_message}"
            raise Mistake(
                message, "download the file in a browser, and save it in the deck's folder"
            ) from None
        except (OSError, http.client.HTTPException) as error:
            self._left()
            if isinstance(error, http.client.IncompleteRead):
                raise _cut_off() from None
            reason = getattr(error, "strerror", None) or "it gave no proper answer"
            raise Mistake(f"{self.host} could not be reached: {reason}", "try again later") from None

    def _left(self) -> float:
        if (left := self.deadline - monotonic()) <= 0:
            raise Mistake(f"it took longer than the limit of {SECONDS:g} seconds", "try again later")
        return left

    def _connected(self) -> socket.socket:
        """Connects to the very addresses that were checked, since a second look-up could give others."""
        numbers = [
            str(found[4][0]) for found in socket.getaddrinfo(self.host, self.port, type=socket.SOCK_STREAM)
        ]
        for number in numbers:
            _check(self.host, number, self.allow_local)
        for number in numbers[:-1]:
            with suppress(OSError):
                return socket.create_connection((number, self.port), min(self._left(), _CONNECTING))
        return socket.create_connection((numbers[-1], self.port), min(self._left(), _CONNECTING))

    def _exchange(self, stream: socket.socket) -> Answer | str:
        stream.settimeout(self._left())
        connection = http.client.HTTPConnection(self.host, self.port)
        connection.default_port = 443 if self.secure else 80
        try:
            if self.secure:
                stream = ssl.create_default_context().wrap_socket(stream, server_hostname=self.host)
            connection.sock = stream
            connection.request("GET", self.target, headers={"User-Agent": f"cardgen/{__version__}"})
            with connection.getresponse() as response:
                return self._read(response)
        finally:
            connection.close()

    def _read(self, response: http.client.HTTPResponse) -> Answer | str:
        if response.status in (301, 302, 303, 307, 308) and (onward := response.getheader("Location")):
            try:
                return urljoin(self.address, onward)
            except ValueError:
                return onward  # the next request refuses it
        if response.status in (401, 403):
            if is_googles(self.address):
                raise _not_shared()
            raise Mistake(
                f"{self.host} refuses it ({response.status})", "share the file with anyone who has the link"
            )
        if response.status in (404, 410):
            raise Mistake(f"{self.host} has no such file ({response.status})", "copy the address again")
        if response.status != 200:
            raise Mistake(f"{self.host} answered with the status {response.status}", "try again later")
        promised = response.length or 0
        data = b"" if promised > limits.SOURCE_BYTES else response.read(limits.SOURCE_BYTES + 1)
        if max(promised, len(data)) > limits.SOURCE_BYTES:
            message = f"it is over the limit of {limits.SOURCE_BYTES // 1_000_000} MB"
            raise Mistake(message, "make it smaller, or split it")
        if len(data) < promised:
            raise _cut_off()
        return Answer(data, response.headers.get_content_type())


def _cut_off() -> Mistake:
    return Mistake("the answer was cut off", "try again")


def _hang_up(stream: socket.socket) -> None:
    with suppress(OSError):
        stream.shutdown(socket.SHUT_RDWR)
