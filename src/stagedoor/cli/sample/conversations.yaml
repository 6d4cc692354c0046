# The demo's first inbox. These fans are fictional. Only their side and the team's are written here: the engine answers.
# A visit starts `days_ago` `at` a time of the fan's day, or else `minutes_ago`. Its steps are two minutes apart.

- id: sample-sam
  name: Sam (sample)
  language: en
  timezone: Europe/London
  visits:
    - {days_ago: 13, at: "18:40", steps: [fan: "Hi! I just found your page", fan: "Any tips for a total beginner?"]}
    - {days_ago: 10, at: "18:15", steps: [fan: "How often should I train?"]}
    - {days_ago: 6, at: "19:05", steps: [fan: "How much is the starter plan?", pay: true]}
    - {days_ago: 3, at: "18:30", steps: [fan: "I'm so sore after my workout"]}
    - {minutes_ago: 190, steps: [fan: "I just finished my workout!"]}

- id: sample-camille
  name: Camille (exemple)
  language: fr
  timezone: Europe/Paris
  visits:
    - {days_ago: 12, at: "12:20", steps: [fan: "Bonjour ! Je veux reprendre le sport"]}
    - {days_ago: 9, at: "12:45", steps: [fan: "Tu manges quoi au petit déjeuner ?"]}
    - {days_ago: 4, at: "12:30", steps: [fan: "Je veux acheter tes recettes", pay: true]}
    - {minutes_ago: 75, steps: [fan: "Je veux acheter ton programme débutant", pay: true, fan: "Merci beaucoup !"]}

- id: sample-priya
  name: Priya (sample)
  language: en
  timezone: America/Toronto
  visits:
    - {days_ago: 8, at: "08:10", steps: [fan: "Do you have a dog?"]}
    - {minutes_ago: 48, steps: [fan: "Send me a photo of your dog please", fan: "So cute!"]}

- id: sample-hugo
  name: Hugo (exemple)
  language: fr
  timezone: Europe/Paris
  mode: draft
  visits:
    - {days_ago: 7, at: "20:10", steps: [fan: "Comment rester motivé ?", approve: true]}
    - days_ago: 2
      at: "20:25"
      steps:
        - fan: "J'ai des courbatures depuis hier"
        - approve: ["Ça passe en deux ou trois jours. Une petite marche, une bonne nuit, et c'est reparti 🌿"]
    - {minutes_ago: 9, steps: [fan: "Quels exercices je peux faire à la maison ?"]}

- id: sample-jordan
  name: Jordan (sample)
  language: en
  timezone: America/New_York
  visits:
    - {days_ago: 5, at: "09:00", steps: [fan: "How do I start running?", fan: "Gotta go, back in 2 hours"]}
    - {minutes_ago: 26, steps: [fan: "What should I eat before a workout?", fan: "Off to work, back in 6 hours"]}

- id: sample-ines
  name: Inès (exemple)
  language: fr
  timezone: Europe/Brussels
  visits:
    - {days_ago: 11, at: "17:30", steps: [fan: "Salut, j'adore tes vidéos"]}
    - {days_ago: 1, at: "09:30", steps: [fan: "C'est quoi ta rando préférée ?"]}
    - {minutes_ago: 34, steps: [fan: "Est-ce que Maya sera au salon du vélo de Lyon en avril ?"]}

- id: sample-noah
  name: Noah (sample)
  language: en
  timezone: Europe/Dublin
  visits:
    - {minutes_ago: 17, steps: [fan: "Hello!", fan: "I run a small outdoor shop and would like to discuss a sponsorship"]}

- id: sample-lea
  name: Léa (exemple)
  language: fr
  timezone: Europe/Zurich
  visits:
    - days_ago: 2
      at: "10:05"
      steps:
        - fan: "Bonjour, je voudrais parler à une vraie personne"
        - team: "Bonjour Léa, ici l'équipe de Maya. Que peut-on faire pour toi ?"
        - fan: "Le programme convient si on habite un petit appartement ?"
        - team: "Oui, la place d'un tapis suffit, et il n'y a aucun saut."
    - {minutes_ago: 310, steps: [fan: "Combien de séances par semaine ?"]}

- id: sample-alex
  name: Alex (sample)
  language: en
  timezone: Australia/Sydney
  visits:
    - {days_ago: 4, at: "19:20", steps: [fan: "Are you a real person?", fan: "What can you do?"]}
    - {minutes_ago: 125, steps: [fan: "I want to buy your recipes"]}

- id: sample-malik
  name: Malik (exemple)
  language: fr
  timezone: America/Toronto
  visits:
    - {days_ago: 9, at: "13:00", steps: [fan: "Comment mieux dormir ?"]}
    - {minutes_ago: 440, steps: [fan: "Envoie une photo du lever de soleil", fan: "Magnifique, merci pour la photo"]}

- id: sample-grace
  name: Grace (sample)
  language: en
  timezone: America/Chicago
  visits:
    - {days_ago: 11, at: "10:15", steps: [fan: "How much is the starter plan?", pay: true]}
    - {days_ago: 6, at: "10:40", steps: [fan: "My knee hurts when I squat"]}
    - {minutes_ago: 1300, steps: [fan: "I went for a run today"]}

- id: sample-theo
  name: Théo (exemple)
  language: fr
  timezone: Europe/Paris
  visits:
    - {days_ago: 3, at: "16:00", steps: [fan: "Tu as un chien ?"]}
    - {minutes_ago: 1500, steps: [fan: "Il faut boire combien d'eau par jour ?"]}
