from spider_site.cli import main

raise SystemExit(main())
