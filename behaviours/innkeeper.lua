-- An innkeeper with 210 lines of dialogue, generated from the tables below: 5 topics, 3 manners and 14 occasions.
-- Under the policy "specific", the line that knows the most about the moment wins. Call it with "ask" and a topic.

local tino = require "tino"

local TOPICS = {
  { name = "hello", plain = "Good day.", warm = "There's my favourite guest!", cold = "Oh. You." },
  { name = "room", plain = "Five coins a night.", warm = "The best bed is yours.", cold = "Try the stable." },
  { name = "ale", plain = "One ale, coming up.", warm = "This one's on the house.", cold = "Coins first." },
  { name = "news", plain = "Not much to tell.", warm = "The miller is hiding gold.", cold = "I've heard nothing." },
  { name = "goodbye", plain = "Safe travels.", warm = "Come back soon, friend.", cold = "Shut the door behind you." },
}

local MANNERS = {
  { name = "plain" },
  { name = "warm", when = "reputation >= 50" },
  { name = "cold", when = "reputation < 0" },
}

local OCCASIONS = {
  { name = "any" },
  { name = "early", when = "hour < 7", remark = "You're up before the hens." },
  { name = "late", when = "hour >= 22", remark = "Keep it down, folk are asleep." },
  { name = "rain", when = "weather == 'rain'", remark = "You're dripping on my floor." },
  { name = "snow", when = "weather == 'snow'", remark = "The pass will be shut by now." },
  { name = "hurt", when = "health < 40", remark = "That cut needs a healer." },
  { name = "poor", when = "gold < 5", remark = "Your purse looks thin." },
  { name = "rich", when = "gold > 200", remark = "Don't jingle so loudly here." },
  { name = "armed", when = "armed", remark = "And put that sword away." },
  { name = "storm", when = "hour >= 22 and weather == 'rain'", remark = "What a night to be out in." },
  { name = "frozen", when = "health < 40 and weather == 'snow'", remark = "Get to the fire, you're turning blue." },
  { name = "robbed", when = "health < 40 and gold < 5", remark = "Bandits, was it?" },
  { name = "robber", when = "armed and gold > 200", remark = "I won't ask whose gold that was." },
  { name = "trouble", when = "armed and hour >= 22 and health < 40", remark = "Whoever it was, were you followed?" },
}

local function line(topic, manner, occasion)
  local clauses = { ("topic == '%s'"):format(topic.name) }
  clauses[#clauses + 1] = manner.when
  clauses[#clauses + 1] = occasion.when and ("%s and last_remark ~= '%s'"):format(occasion.when, occasion.name)
  local words = topic[manner.name] .. (occasion.remark and " " .. occasion.remark or "")
  return tino.rule(("%s_%s_%s"):format(topic.name, manner.name, occasion.name)) {
    when = table.concat(clauses, " and "),
    weight = 1, -- equally specific lines are drawn by lot
    set = { says = words, last_remark = occasion.name, topic = "" },
  }
end

local lines = {}
for _, topic in ipairs(TOPICS) do
  for _, manner in ipairs(MANNERS) do
    for _, occasion in ipairs(OCCASIONS) do
      lines[#lines + 1] = line(topic, manner, occasion)
    end
  end
end

return tino.rules "innkeeper" {
  policy = "specific",
  vars = {
    topic = "",
    says = "",
    last_remark = "",
    hour = 12,
    weather = "fair",
    reputation = 0, -- the guest's, as are the rest
    health = 100,
    gold = 50,
    armed = false,
  },

  tino.on("ask", function(self, topic)
    self.topic = topic
  end),
  lines,
}
