from lafz.cli import program

raise SystemExit(program())
