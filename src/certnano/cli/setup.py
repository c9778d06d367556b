"""``setup``."""

from typing import TYPE_CHECKING, Annotated

import typer

from certnano.cli.output import say
from certnano.cli.publish import Production, Servers, Timeout, carry_out, describe_route

if TYPE_CHECKING:
    from certnano.nanopubs.nanopub import Nanopub

app = typer.Typer()


@app.command()
def setup(
    orcid: Annotated[str | None, typer.Option(help="Your ORCID; with --bot, the owner's.")] = None,
    name: Annotated[str | None, typer.Option(help="Your name; with --bot, the bot's.")] = None,
    bot: Annotated[bool, typer.Option("--bot", help="Sign as a bot that you own.")] = False,
    publish: Annotated[bool, typer.Option("--publish", help="Send the introduction to a registry.")] = False,
    server: Servers = None,
    production: Production = False,
    timeout: Timeout = 15,
) -> None:
    """Create or adopt your nanopub profile, and prepare its introduction."""
    from certnano.errors import IdentityError
    from certnano.publishing.introduction import introduction_path
    from certnano.publishing.inventory import Signer
    from certnano.publishing.profile import set_up

    if (server or production) and not publish:
        raise typer.BadParameter("--server and --production go with --publish")
    done = set_up(orcid=orcid, name=name, bot=bot)
    identity, introduction = done.identity, done.introduction
    print(f"Agent         {identity.agent}")
    print(f"Key hash      {Signer.of(identity.agent, identity.public_key).key}")
    print(f"Profile       {done.profile}")
    if introduction:
        print(f"Introduction  {introduction.uri}")
    say("Made a new key. Back it up: only it can supersede or retract." if done.new_key else "Kept your key.")
    if not publish:
        say("`certnano resign DIR` signs a folder that is already mined with this identity.")
        if introduction:
            say(f"`certnano setup --publish` sends the introduction, which is in {introduction_path()}.")
    elif introduction is None:
        raise IdentityError("your profile already names an introduction, so certnano has prepared none to publish")
    elif not _publish(introduction, server or [], production=production, timeout=timeout):
        raise typer.Exit(1)


def _publish(introduction: "Nanopub", servers: list[str], *, production: bool, timeout: float) -> bool:
    from certnano.locations import profile_folder
    from certnano.publishing.archive import Archive
    from certnano.publishing.delivery import Pace
    from certnano.publishing.dispatch import Dispatch
    from certnano.publishing.targets import find_targets
    from certnano.publishing.versions import entry_of

    entry = entry_of(introduction, "introduction")
    targets = find_targets(servers, production=production, timeout=timeout)
    with Archive(profile_folder() / "published") as archive:
        archive.add(entry, introduction, minted=False)
        dispatch = Dispatch(archive=archive, targets=targets, entries=[entry], recheck=True)
        describe_route(dispatch)
        dispatch.refuse_if_blocked()
        archive.commit()
        return not carry_out(dispatch, Pace(timeout=timeout), yes=True)
