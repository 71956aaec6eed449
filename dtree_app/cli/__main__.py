from dtree_app.cli import main

raise SystemExit(main())
