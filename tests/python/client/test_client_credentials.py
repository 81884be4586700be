"""TLS, mutual TLS and tokens, against real servers."""

import dataclasses
import traceback

import pytest

import headrace as tf
from certificates import Authority
from cluster import Cluster

TOKEN, NEXT_TOKEN = "first-s3cret", "second-s3cret"
VARIABLES = ["TLS_CA", "TLS_CERT", "TLS_KEY", "TLS_SERVER_NAME", "TOKEN_FILE"]


@pytest.fixture(autouse=True)
def _clean_environment(monkeypatch):
    for name in VARIABLES:
        monkeypatch.delenv(f"HEADRACE_{name}", raising=False)


@pytest.fixture(scope="module")
def authority(tmp_path_factory):
    return Authority(tmp_path_factory.mktemp("ours"))


@pytest.fixture(scope="module")
def foreign(tmp_path_factory):
    return Authority(tmp_path_factory.mktemp("foreign"), "foreign")


@pytest.fixture(scope="module")
def tokens(tmp_path_factory):
    file = tmp_path_factory.mktemp("tokens") / "tokens"
    file.write_text(f"{TOKEN}\n{NEXT_TOKEN}\n")
    return file


@pytest.fixture(scope="module")
def secure(authority, tokens):
    """The target of a server that wants both a certificate and a token."""
    flags = authority.server_flags(authority.issue("server", ["127.0.0.1", "server.test"]))
    with Cluster({"worker": 1}, flags=[*flags, "--token-file", tokens]) as cluster:
        yield cluster.targets["worker:0"]


@pytest.fixture(scope="module")
def good(authority):
    cert, key = authority.issue("client")
    return tf.Credentials(ca_file=authority.certificate, cert_file=cert, key_file=key, token=TOKEN)


def works(target, credentials=None):
    # A refusal that waited for the server to come up would outlast the test.
    config = tf.ConfigProto(operation_timeout_in_ms=3_600_000)
    with tf.Session(target, config=config, credentials=credentials) as session:
        return session.run(tf.constant(2) + 3) == 5


def refusal(kind, target, credentials=None, **changes):
    with pytest.raises(kind) as caught:
        works(target, dataclasses.replace(credentials or tf.Credentials(), **changes))
    assert "s3cret" not in "".join(traceback.format_exception(caught.value))
    return str(caught.value)


def test_every_kind_of_call_carries_the_credentials(secure, good):
    x = tf.placeholder(tf.int32)
    session = tf.InteractiveSession(secure, credentials=good)
    assert session.list_devices()
    assert session.make_callable(x + x, [x])(2) == 4
    assert (x * 3).eval({x: 2}) == 6
    session.close()
    tf.Session.reset(secure, credentials=good)
    with pytest.raises(tf.errors.UnauthenticatedError):
        tf.Session.reset(secure, credentials=dataclasses.replace(good, token=None))


def test_a_token_alone_does_with_and_without_tls(authority, tokens):
    tls = authority.server_flags(authority.issue("plain"), mutual=False)
    for flags, trust in (tls, {"ca_file": authority.certificate}), ([], {}):
        with Cluster({"worker": 1}, flags=[*flags, "--token-file", tokens]) as cluster:
            target = cluster.targets["worker:0"]
            assert works(target, tf.Credentials(token=NEXT_TOKEN, **trust))
            assert target in refusal(tf.errors.UnauthenticatedError, target, **trust)


@pytest.mark.parametrize("token", [None, "wrong-s3cret", TOKEN[:-1], TOKEN + "x"])
def test_a_missing_or_wrong_token_is_refused(secure, good, token):
    assert "token" in refusal(tf.errors.UnauthenticatedError, secure, good, token=token)


def test_a_missing_foreign_or_expired_certificate_is_refused(secure, good, authority, foreign):
    said = refusal(tf.errors.UnavailableError, secure, good, cert_file=None, key_file=None)
    assert secure in said
    assert "needs no client certificate" in said
    for cert, key in foreign.issue("stranger"), authority.issue("old", expired=True):
        said = refusal(tf.errors.UnavailableError, secure, good, cert_file=cert, key_file=key)
        assert f"accepts the client certificate {cert}" in said


def test_a_foreign_server_or_a_wrong_name_is_refused(secure, good, foreign):
    for ca_file in foreign.certificate, None:
        said = refusal(tf.errors.UnavailableError, secure, good, ca_file=ca_file)
        assert "certificate verify failed" in said.lower().replace("_", " ")
    assert works(secure, dataclasses.replace(good, server_name="server.test"))
    said = refusal(tf.errors.UnavailableError, secure, good, server_name="other.test")
    assert "a certificate for other.test" in said
    said = refusal(tf.errors.UnavailableError, secure.replace("127.0.0.1", "localhost"), good)
    assert "a certificate for localhost" in said


def test_the_wrong_scheme_is_explained(secure, target, good):
    said = refusal(tf.errors.UnauthenticatedError, secure.replace("grpcs:", "grpc:"))
    assert "grpcs://" in said
    said = refusal(tf.errors.UnavailableError, target.replace("grpc:", "grpcs:"), good)
    assert "that the server uses TLS" in said
    for plain in target, "":
        assert "grpcs://" in refusal(tf.errors.InvalidArgumentError, plain, good)


def test_later_sessions_use_a_renewed_certificate(secure, good, authority):
    cert, key = authority.issue("renewed", expired=True)
    credentials = dataclasses.replace(good, cert_file=cert, key_file=key)
    refusal(tf.errors.UnavailableError, secure, credentials)
    authority.issue("renewed")
    assert works(secure, credentials)


def test_an_open_session_follows_its_token_file(secure, good, tmp_path):
    file, one = tmp_path / "token", tf.constant(1)
    file.write_text(f"\ufeff\n {TOKEN}\r\nignored\r\n")
    credentials = dataclasses.replace(good, token=None, token_file=file)
    with tf.Session(secure, credentials=credentials) as session:
        assert session.run(one) == 1
        file.write_text("revoked")
        with pytest.raises(tf.errors.UnauthenticatedError):
            session.run(one)
        for rotate in lambda: file.write_text(NEXT_TOKEN), lambda: file.write_text(""), file.unlink:
            rotate()
            assert session.run(one) == 1


def test_variables_fill_in_for_tls_targets_only(secure, target, good, tokens, monkeypatch):
    values = [good.ca_file, good.cert_file, good.key_file, "server.test", tokens]
    for name, value in zip(VARIABLES, values, strict=True):
        monkeypatch.setenv(f"HEADRACE_{name}", str(value))
    assert works(secure.replace("127.0.0.1", "localhost"))
    refusal(tf.errors.UnauthenticatedError, secure, token="wrong")
    refusal(tf.errors.UnavailableError, secure, server_name="other.test")
    monkeypatch.setenv("HEADRACE_TOKEN_FILE", "/absent")
    assert works(target)


def test_unusable_credentials_are_named(secure, good, foreign, tokens, tmp_path):
    absent, blank = tmp_path / "absent", tmp_path / "blank"
    blank.write_text("\n")
    for changes, words in [
        ({"ca_file": absent}, f"Cannot read the CA file '{absent}'"),
        ({"ca_file": tokens}, "holds no PEM certificate"),
        ({"key_file": None}, "must be given together"),
        ({"key_file": foreign.issue("other").key}, "not a PEM certificate and its"),
        ({"token_file": tokens}, "not both"),
        ({"token": "two\ns3crets"}, "one word of printable ASCII"),
        ({"token": ""}, "one word of printable ASCII"),
        ({"token": None, "token_file": absent}, f"Cannot read the token file '{absent}'"),
        ({"token": None, "token_file": blank}, f"The token in '{blank}'"),
    ]:
        assert words in refusal(tf.errors.InvalidArgumentError, secure, good, **changes)


def test_a_token_is_never_shown(good):
    assert "client.pem" in repr(good)
    assert TOKEN not in f"{good!r} {good}"
    with pytest.raises(TypeError, match=r"must be Credentials, not str$"):
        tf.Session("grpcs://127.0.0.1:1", credentials=TOKEN)
