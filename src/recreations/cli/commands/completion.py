"""Print the script with which a shell completes commands, games and flags.

Add one line to the shell's start-up file:

  bash   eval "$(recreations completion bash)"
  zsh    autoload -U compinit && compinit; eval "$(recreations completion zsh)"
  fish   recreations completion fish | source
"""

import argparse


def add_arguments(parser: argparse.ArgumentParser) -> None:
    parser.add_argument("shell", choices=("bash", "zsh", "fish", "powershell"))


def run(args: argparse.Namespace) -> None:
    from argcomplete.shell_integration import shellcode

    print(shellcode(["recreations"], use_defaults=False, shell=args.shell))
