from nltk_mbsp.cli import main

main()
