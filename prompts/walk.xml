<?xml version="1.0" encoding="UTF-8"?>
<prompts format="1">
  <walk>
    <introduction>
      For each sample, say in a few words of your own what the program is doing, and why: "commit
      of one row", say. Your answer becomes the sample's tag. The number of an earlier answer
      repeats it, Enter skips a sample, and q ends the walk. Twenty samples are usually enough.
    </introduction>
    <question>What is it doing, and why?</question>
    <on-repeat>Does it have to be done at all, this often, or in this way?</on-repeat>
  </walk>
</prompts>
