local diagram = require "tino.diagram"
local lu = require "luaunit"

local tests = {}

function tests.test_dot_keeps_text_as_text()
  lu.assertEquals(diagram.dot_string 'say "hi" \\N &lt;', [["say \"hi\" \\N &amp;lt;"]])
  lu.assertEquals(diagram.dot_string "a\r\nb\0c é", [["a\nb c é"]])
end

function tests.test_mermaid_keeps_text_as_text()
  lu.assertEquals(diagram.mermaid_text '<b>"x"</b>; #1', "#60;b#62;#34;x#34;#60;/b#62;#59; #35;1")
  lu.assertEquals(diagram.mermaid_text "a\nb %% é", "a<br>b #37;#37; é")
end

return tests
