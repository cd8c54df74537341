from ls_mbcoref.cli import main

main()
