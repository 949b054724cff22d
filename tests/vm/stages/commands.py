"""The installed command, typed by an owner whose home folder is closed to the table's user."""

from tests.vm import player
from tests.vm.host import expect


def backup(table):
    """A backup, an erased score and a restore, through the installed command."""
    as_owner = table.machine.run_as_owner
    [game] = table.scores()
    run = table.service("InvocationID")
    owner = as_owner("tetrix-xl backup table.zip 2>/dev/null; stat -c %U table.zip")
    expect(owner == "pi", f"The backup belongs to {owner}.")
    said = as_owner("echo mine >notes.txt; tetrix-xl backup notes.txt || cat notes.txt")
    expect("is no backup" in said and said.endswith("mine"), f"A backup replaced another file:\n{said}")
    expect(table.service("InvocationID") == run, "The backup restarted the service.")
    table.passed("the backup is the caller's, the table plays on, and another file is not replaced")

    as_owner(f"tetrix-xl scores --erase {game['id']}")
    player.expect_stored(table, [])
    said = as_owner("tetrix-xl restore table.zip")
    expect("The service is stopped" in said, f"The restore did not stop the service:\n{said}")
    expect(table.scores() == [game], "The restore did not bring the erased game back.")
    table.await_start()
    table.browse()
    left = table.machine.run(
        "find /var/tmp /tmp /home/pi -maxdepth 1 -name '*tetrix-xl*' ! -name 'systemd-*'"
    )
    expect(not left, f"The commands left:\n{left}")
    table.passed("an erased game comes back with the restore, and the service runs again")
