<?xml version="1.0" encoding="UTF-8"?>
<prompts format="1">
  <opening>
    <paragraph>
      A sample is one random moment of the program, innermost frame first. Read it from the top
      down, and say what the program is doing and, frame by frame, why. If one of those reasons is
      poor, and you meet it again on another sample, you have found something worth fixing.
    </paragraph>
    <paragraph>
      Enter shows the next sample. `estimate 2 4` tells what a thing seen on 2 of 4 costs, and
      `help` lists the commands.
    </paragraph>
  </opening>
</prompts>
