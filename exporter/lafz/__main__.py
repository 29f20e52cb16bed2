from lafz.cli import main

raise SystemExit(main())
