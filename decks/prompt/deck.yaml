format: 1
title: Round the Table
icon: account-group
template: prompt
numbered: true

types:
  confess: {color: "#b3261e", icon: emoticon-devil}
  imagine: {color: "#5b2c83", icon: cloud}
  vote: {color: "#0e6f7c", icon: hand-pointing-right}

cards:
  - {type: confess, text: "What is the silliest thing that you have ever cried about?"}
  - {type: confess, text: "Which chore do you do badly on purpose?"}
  - {type: confess, text: "Which famous book do you only pretend to have read?"}
  - {type: imagine, text: "Your pet can say one sentence. What is it?"}
  - {type: imagine, text: "You may add a day to the week. What is it for?"}
  - {type: imagine, text: "A museum opens a room about you. What is behind the rope?"}
  - {type: vote, text: "Who here would last longest on a raft?"}
  - {type: vote, text: "Who here could talk their way into any party?"}
  - {type: vote, text: "Who here would be the first to befriend a ghost?"}
