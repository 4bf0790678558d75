/** Programs that Bash rejects by default, in every mode. `*` stands for any text. */
export const BANNED_COMMANDS: readonly string[] = [
  ...["sudo", "su", "doas", "pkexec"],
  ...["shutdown", "reboot", "halt", "poweroff"],
  ...["mkfs", "mkfs.*", "mkswap", "fdisk", "sfdisk", "parted", "wipefs"],
  ...["nc", "ncat", "netcat", "telnet"],
];
