"""`handaudit rules`"""

import sys
from enum import StrEnum
from typing import Annotated

import typer

from handaudit.common import RulebookOption, fail, guarded_output, rulebooks_or_fail


class Format(StrEnum):
    text = "text"
    markdown = "markdown"


def rules(
    rule_id: Annotated[
        str | None, typer.Argument(metavar="[ID]", help="The rule to explain.")
    ] = None,
    rulebook: RulebookOption = None,
    paytable: Annotated[
        bool,
        typer.Option(
            "--paytable", help="Print Ultimate Hold'em's pay tables and exact Trips house edge."
        ),
    ] = False,
    output: Annotated[
        Format, typer.Option("--format", help="markdown prints the whole rule reference.")
    ] = Format.text,
) -> None:
    """List the rules, or explain one.

    Example: handaudit rules raise-over-cap --rulebook house
    """
    from audit.rulebooks.errors import nearest
    from audit.rules.catalogue import RULES
    from handaudit import rules_text

    rulebooks = rulebooks_or_fail(rulebook)
    own = rulebooks.room_rules()
    if own:
        from warehouse.errors import RoomRuleError
        from warehouse.room_rules.query import try_queries

        try:
            try_queries(rulebooks)
        except RoomRuleError as error:
            fail(error)
    if rule_id is not None and rule_id not in RULES and rule_id not in own:
        fail(f"there is no rule {rule_id}; did you mean {nearest(rule_id, [*RULES, *own])}?")
    if paytable:
        tables = rulebooks.each_settings("house", "ultimate-holdem")
        text = "\n".join(rules_text.pay_tables(each.rulebook, each.ultimate) for each in tables)
    elif output is Format.markdown:
        text = rules_text.rule_reference()
    elif rule_id is None:
        text = rules_text.rule_list(rulebooks.given, list(own.values()))
    elif rule_id in own:
        text = rules_text.room_rule_page(own[rule_id])
    else:
        books = rulebooks.given or list(rulebooks.built_in.values())
        text = rules_text.rule_page(RULES[rule_id], books)
    with guarded_output():
        sys.stdout.write(text)


def register(app: typer.Typer) -> None:
    app.command()(rules)
