"""A teacher with no terminal lets the class in."""

from playwright.sync_api import expect

from e2e.server import Server, free_port, is_healthy, wait_until
from e2e.teacher import Teacher
from e2e.test_looks import check_screen


def test_a_button_opens_the_server_to_the_network_and_another_closes_it(own_server, new_player):
    port = free_port()
    app = "e2e.two_networks_app:create_app()"
    server = own_server(Server.by_gunicorn, app, port=port, local_port=port)
    wifi, other = (f"http://127.0.0.{last}:{port}" for last in (2, 3))
    teacher, pupil = new_player(server, role=Teacher), new_player(server)
    teacher.url, pupil.url = server.url, wifi
    teacher.page.clock.install()
    teacher.host(seconds=600)
    check_screen(teacher, "closed")
    assert not is_healthy(wifi)

    teacher.button("Let pupils’ devices join").click()
    expect(teacher.page.get_by_text(f"or at {wifi}/join/{teacher.code}")).to_be_visible()
    advice = teacher.page.get_by_text("Nobody has joined yet")
    expect(advice).to_be_hidden()
    teacher.page.clock.fast_forward(60_000)
    expect(advice).to_be_visible()
    teacher.page.get_by_text("Open to pupils at 127.0.0.2, on Wi-Fi").click()
    check_screen(teacher, "open")
    wait_until(lambda: is_healthy(wifi), "it is open")
    assert not is_healthy(other)

    pupil.join(teacher.code, "Ada")
    expect(advice).to_have_count(0)
    teacher.start_round(server)
    expect(pupil.word_box).to_be_focused()
    pupil.enter("parole")
    expect(teacher.row("Ada")).to_contain_text("3")

    teacher.page.get_by_text("Open to pupils at").click()
    teacher.button("127.0.0.3 VirtualBox").click()
    wait_until(lambda: is_healthy(other) and not is_healthy(wifi), "it has moved")
    expect(pupil.page.get_by_text("Reconnecting")).to_be_visible()
    teacher.button("Close to other devices").click()
    wait_until(lambda: not is_healthy(other), "it is closed")
    expect(teacher.button("Let pupils’ devices join")).to_be_visible()
    assert "Traceback" not in server.log


def test_every_start_is_closed_to_the_network(own_server):
    server = own_server()
    server.stop()
    (choice := server.data_dir / f"{server.port}.address").write_text("127.0.0.2")
    server.start()
    assert not choice.exists()
