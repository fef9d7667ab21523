"""Which of this machine's addresses goes into a QR code. The system is a mock."""

import socket
from types import SimpleNamespace
from unittest.mock import MagicMock

import psutil
import pytest

from app.web.addresses import network_address

WINDOWS = {
    "vEthernet (WSL)": "172.29.0.1",
    "VMware Network Adapter VMnet8": "192.168.80.1",
    "Wi-Fi": "192.168.1.20",
}
LINUX = {"lo": "127.0.0.1", "tun0": "10.8.0.2", "usb0": "169.254.3.4", "wlan0": "192.168.1.20"}


@pytest.mark.parametrize(
    ("interfaces", "route"),
    [(WINDOWS, "192.168.1.20"), (LINUX, "10.8.0.2"), (LINUX, None)],
    ids=["beside virtual machines", "beside a VPN", "with no route"],
)
def test_it_is_the_one_on_the_home_network(monkeypatch, interfaces, route):
    stats = {name: SimpleNamespace(isup=True) for name in interfaces}
    addresses = {
        name: [SimpleNamespace(family=socket.AF_INET, address=address)]
        for name, address in interfaces.items()
    }
    monkeypatch.setattr(psutil, "net_if_stats", lambda: stats)
    monkeypatch.setattr(psutil, "net_if_addrs", lambda: addresses)
    # It has no way to send.
    opened = MagicMock(spec=["connect", "getsockname"])
    opened.connect.side_effect = None if route else OSError("Network is unreachable")
    opened.getsockname.return_value = (route, 50_000)
    with monkeypatch.context() as patch:
        patch.setattr(socket, "socket", new_socket := MagicMock())
        new_socket.return_value.__enter__.return_value = opened
        assert network_address() == "192.168.1.20"
    new_socket.assert_called_once_with(socket.AF_INET, socket.SOCK_DGRAM)
