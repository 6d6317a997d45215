from predecon.cli import main

main()
