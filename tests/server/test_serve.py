"""The command: its link, its QR code, its address and its end."""

import io
import re
import signal
import socket
import sys
from ipaddress import ip_address

import numpy as np
import pytest
import segno
import zxingcpp

from sheetgen.cli.commands.serve import welcome
from sheetgen.locales import Translator
from sheetgen.server import network
from sheetgen.server.run import Listening
from tests.helpers import Terminal, sheetgen
from tests.web.serving import LOOPBACK, Server

pytestmark = pytest.mark.slow

HALVES = {" ": (0, 0), "▀": (1, 0), "▄": (0, 1), "█": (1, 1), "#": (1, 1)}


def given_out(monkeypatch, interfaces, table=""):
    monkeypatch.setattr(network, "interfaces", lambda: interfaces)
    monkeypatch.setattr(network, "routing_table", lambda: table)
    return [str(address) for address in network.addresses(network.parse_host(None))]


def scanned(screen, dark):
    """What a camera reads off a terminal whose own colours are light on dark, or dark on light."""
    shade = {"000000": 0, "ffffff": 255}
    ink, ground = (255, 0) if dark else (0, 255)
    picture = [
        [
            shade.get(cell.fg, ink)
            if HALVES.get(cell.data, (0, 0))[half]
            else shade.get(cell.bg, ground)
            for cell in (screen.buffer[y][x] for x in range(screen.columns))
        ]
        for y in range(screen.lines)
        for half in (0, 1)
    ]
    enlarged = np.kron(np.array(picture, np.uint8), np.ones((5, 5), np.uint8))
    return [
        code.text for code in zxingcpp.read_barcodes(np.pad(enlarged, 20, constant_values=ground))
    ]


@pytest.mark.posix
@pytest.mark.parametrize(
    ("env", "lines"),
    [({}, 24), ({"NO_COLOR": "1"}, 24), ({"PYTHONIOENCODING": "ascii"}, 44)],
    ids=["colour", "no colour", "ascii"],
)
def test_the_code_scans_on_dark_and_light_terminals(env, lines):
    with Terminal("serve", *LOOPBACK, "--port", 0, env=env, lines=lines) as terminal:
        text = terminal.wait_for("Ctrl-C stops")
        link = re.search(r"http://127\.0\.0\.1:\d+/\w+", text)[0]
        assert "Only this computer can open the table" in text
        assert scanned(terminal.screen, dark=True) == scanned(terminal.screen, dark=False) == [link]
        terminal.type("\x03")
        assert terminal.exit_code() == 0


def test_the_link_answers_as_soon_as_it_is_printed_even_on_an_ascii_pipe(tmp_path):
    with Server(tmp_path, "--lang", "de", env={"PYTHONIOENCODING": "ascii"}) as server:
        assert "Was machen wir?" in server.phone().get("").text


@pytest.mark.posix
@pytest.mark.parametrize("how", [signal.SIGINT, signal.SIGTERM])
def test_it_stops_quietly_with_a_stream_open_and_a_request_half_sent(server, how):
    host = server.phone().open()
    port = int(server.origin.rpartition(":")[2])
    with (
        host.http.stream("GET", server.link + host.table + "/events") as stream,
        socket.create_connection(("127.0.0.1", port)) as slow,
    ):
        lines = stream.iter_lines()
        assert next(lines) == "retry: 1000"
        slow.sendall(
            f"POST /{server.key}{host.table}/photo HTTP/1.1\r\nHost: a\r\nCookie: phone=a\r\n"
            "Content-Length: 99\r\n\r\nhalf".encode()
        )
        host.state()
        assert server.end(how) == ""
    assert server.process.returncode == (0 if how == signal.SIGINT else -how)


def test_a_busy_port_is_named(tmp_path):
    with socket.create_server(("127.0.0.1", 0)) as taken:
        port = taken.getsockname()[1]
        refused = sheetgen("serve", *LOOPBACK, "--port", port, code=1)
    assert f"Port {port} is in use" in refused.stderr
    assert refused.stdout == ""


@pytest.mark.parametrize("host", ["my laptop", "127.0.0.256", ""])
def test_a_bad_host_is_refused_with_the_addresses_that_would_do(host):
    error = sheetgen("serve", "--host", host, code=1).stderr
    assert f'"{host}" is not an address of this computer' in error
    assert "127.0.0.1." in error


def test_a_file_in_place_of_the_data_folder_is_refused(tmp_path):
    (tmp_path / "file").touch()
    refused = sheetgen("serve", *LOOPBACK, "--port", 0, "--data", "file/games", code=1)
    assert "Part of this path is a file, not a folder" in refused.stderr
    refused = sheetgen("serve", *LOOPBACK, "--port", 0, "--data", "file", code=1)
    assert "This file is empty, so the games" in refused.stderr


@pytest.mark.parametrize(
    ("interfaces", "first"),
    [
        ([("lo", "127.0.0.1"), ("docker0", "172.17.0.1"), ("wlp3s0", "10.0.0.7")], "10.0.0.7"),
        ([("utun3", "10.8.0.2"), ("en0", "172.20.10.3")], "172.20.10.3"),
        ([("eth0", "10.1.1.5"), ("wlan0", "192.168.1.9")], "192.168.1.9"),
        ([("VirtualBox Host-Only", "192.168.56.1"), ("Intel Ethernet", "10.2.3.4")], "10.2.3.4"),
        ([("eth0", "169.254.3.3"), ("lo", "127.0.0.1")], "127.0.0.1"),
        ([], "127.0.0.1"),
    ],
)
def test_the_link_names_the_address_that_a_phone_can_reach(interfaces, first, monkeypatch):
    assert given_out(monkeypatch, interfaces)[0] == first


@pytest.mark.parametrize(
    ("wired", "wireless", "table"),
    [
        (
            "eth0",
            "wlan0",
            "default via 192.168.1.1 dev wlan0 metric 50 linkdown\n"
            "default via 10.1.1.1 dev eth0 proto dhcp metric 100\n"
            "192.168.1.0/24 dev wlan0 proto kernel scope link src 192.168.1.9\n",
        ),
        (
            "en5",
            "en0",
            "Destination  Gateway   Flags  Netif Expire\n"
            "default      10.1.1.1  UGScg    en5\n"
            "192.168.1    link#4    UCS      en0      !\n",
        ),
        (
            "Realtek PCIe GbE",
            "Intel(R) Wi-Fi 6",
            "Netzwerkziel   Netzwerkmaske         Gateway  Schnittstelle Metrik\r\n"
            "     0.0.0.0         0.0.0.0        10.1.1.1       10.1.1.5     25\r\n"
            " 192.168.1.0   255.255.255.0  Auf Verbindung    192.168.1.9    281\r\n",
        ),
    ],
    ids=["linux", "macos", "windows"],
)
def test_the_interface_that_routes_comes_first_and_the_other_is_offered(
    wired, wireless, table, monkeypatch
):
    interfaces = [(wireless, "192.168.1.9"), (wired, "10.1.1.5")]
    assert given_out(monkeypatch, interfaces) == ["192.168.1.9", "10.1.1.5"]
    assert given_out(monkeypatch, interfaces, table) == ["10.1.1.5", "192.168.1.9"]


def test_a_vpn_that_takes_the_route_does_not_take_the_link(monkeypatch):
    interfaces = [("tun0", "10.8.0.2"), ("wlan0", "192.168.1.9")]
    assert given_out(monkeypatch, interfaces, "default dev tun0")[0] == "192.168.1.9"


def test_the_invite_offers_a_code_for_each_other_address(tmp_path):
    script = "from sheetgen.server import network; from sheetgen.cli import main\n"
    script += "network.addresses = lambda host: [host, host + 1]; main()"
    with Server(tmp_path, program=[sys.executable, "-c", script]) as server:
        host = server.phone().open()
        offers = re.findall(
            r'/qr\.svg\?(.*?)".*?class="link">(.*?)<', host.page("/players"), re.DOTALL
        )
        first = server.link + host.table
        assert [link for _, link in offers] == [first, first.replace("127.0.0.1", "127.0.0.2")]
        for query, link in offers:
            segno.make_qr(link).save(svg := io.BytesIO(), "svg", light="#fff", omitsize=True)
            assert host.get("/qr.svg?" + query.replace("&amp;", "&")).content == svg.getvalue()
        assert host.get("/qr.svg?other=1").is_client_error


def test_an_ipv6_address_gets_its_brackets():
    assert network.origin(network.parse_host("[::1]"), 2121) == "http://[::1]:2121"


@pytest.mark.parametrize(
    ("addresses", "said"),
    [
        (["192.168.1.9"], "Scan this code with a phone"),
        (["192.168.1.9", "10.1.1.5"], "other links:\n  http://10.1.1.5/key\n"),
        (["127.0.0.1"], "not on a local network"),
    ],
)
def test_the_welcome_says_who_can_reach_the_table(addresses, said):
    link, *others = (f"http://{address}/key" for address in addresses)
    host = network.parse_host(None)
    listening = Listening(link, host, list(map(ip_address, addresses)), tuple(others))
    assert said in "\n".join(welcome(Translator(), listening))


@pytest.mark.posix
def test_the_server_holds_no_heavy_library_after_play_and_print(tmp_path):
    report = "import atexit, sys; from sheetgen.cli import main\n"
    report += "atexit.register(lambda: print(*sys.modules, file=sys.stderr)); main()"
    with Server(tmp_path, program=[sys.executable, "-c", report]) as server:
        host = server.phone().open("paperless")
        host.tap("join", name="Ana")
        host.tap("throw")
        assert host.post("/print").content.startswith(b"%PDF")
        loaded = set(server.end(signal.SIGINT).split())
    assert "starlette" in loaded
    assert not loaded & {"numpy", "cv2", "pypdfium2", "reportlab.pdfgen", "matplotlib"}


@pytest.mark.parametrize(
    ("host", "opened"), [("0.0.0.0", "127.0.0.1"), ("::", "[::1]"), ("192.168.1.9", "192.168.1.9")]
)
def test_open_takes_the_loopback_address_wherever_it_is_served(host, opened):
    wifi = ip_address("192.168.1.9")
    listening = Listening(f"http://{wifi}:2121/key", ip_address(host), [wifi])
    assert listening.link_for_this_computer == f"http://{opened}:2121/key"
