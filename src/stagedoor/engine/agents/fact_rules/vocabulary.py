"""The words that the rules know, in lower case and without accents. Each is a pattern."""

from stagedoor.engine.agents.fact_rules.statements import one_of

JOB = one_of("""
accountant, actor, actress, analyst, architect, artist, baker, banker, barber, barista, bartender, builder, butcher,
caregiver, carpenter, cashier, chef, chemist, cleaner, coach, consultant, cook, dentist, designer, developer, doctor,
driver, editor, electrician, engineer, farmer, firefighter, flight attendant, florist, freelancer, gardener,
hairdresser, journalist, lawyer, librarian, manager, mechanic, midwife, musician, nanny, nurse, painter, paramedic,
pharmacist, photographer, physio, physiotherapist, pilot, plumber, police officer, professor, programmer, receptionist,
researcher, scientist, secretary, social worker, soldier, student, surgeon, teacher, technician, trainer, translator,
trucker, vet, waiter, waitress, welder, writer
""")
METIER = one_of("""
agricult(?:eur|rice), aide[- ]soignante?, architecte, artisan, avocate?, boucher, boulangere?, caissiere?, chauffeur,
chercheu(?:r|se), coach, coiffeu(?:r|se), comptable, consultante?, cuisiniere?, dentiste, developpeu(?:r|se),
educat(?:eur|rice), electricien(?:ne)?, enseignante?, etudiante?, fact(?:eur|rice), fleuriste, gendarme, graphiste,
infirmiere?, informaticien(?:ne)?, ingenieure?, institut(?:eur|rice), jardiniere?, journaliste, juriste, kine,
kinesitherapeute, libraire, livreu(?:r|se), macon, mecanicien(?:ne)?, medecin, menuisiere?, militaire, musicien(?:ne)?,
patissiere?, pharmacien(?:ne)?, photographe, pilote, plombiere?, policiere?, pompiere?, prof, professeure?, retraitee?,
routiere?, sage[- ]femme, secretaire, serveu(?:r|se), technicien(?:ne)?, traduct(?:eur|rice), vendeu(?:r|se),
veterinaire
""")
TRADE = one_of("""
software, web, graphic, civil, mechanical, electrical, data, project, product, sales, truck, bus, taxi, delivery,
school, high school, primary school, maths?, english, french, history, music, science, personal, fitness, college,
university, law, phd, night, freelance, pastry
""")
PET = one_of("""
dog, puppy, cat, kitten, rabbit, bunny, hamster, horse, pony, parrot, ferret, turtle, tortoise, guinea pig, labrador,
beagle, husky, chien(?:ne)?, chiot, chat, chaton, lapine?, cheval, jument, poney, perroquet, furet, tortue,
cochon d'inde
""")
PASTIME = one_of("""
anime, archery, art, astronomy, badminton, baking, ballet, baseball, basketball, bass, biking, board games, books,
bouldering, boxing, calisthenics, camping, cars, cats, chess, cinema, (?:rock )?climbing, coding, coffee, comics,
cooking, cosplay, cricket, crochet, crossfit, cycling, dance, dancing, (?:scuba )?diving, dogs, drawing, drums, fashion,
fishing, fitness, football, formula 1, gaming, gardening, golf, guitar, gym, handball, hiking, hip[- ]hop, history,
hockey, horror movies, horses, (?:horse )?riding, jazz, jogging, judo, karaoke, karate, kayaking, knitting, lifting,
mangas?, meditation, metal, motorbikes, mountain biking, mountains, movies, (?:classical |country )?music, nature,
padel, painting, photography, piano, pilates, podcasts, poetry, pottery, rap, reading, rock, rowing, rugby,
(?:trail )?running, sailing, sci[- ]fi, sewing, singing, skating, skateboarding, skiing, snowboarding, soccer, sports?,
squash, surfing, swimming, techno, tennis, theatre, theater, travel(?:l?ing)?, triathlon, video games, violin,
volleyball, walking, weightlifting, woodworking, writing, yoga, astronomie, aviron, basket, batterie, boxe, bricolage,
bricoler, chanter, chant, chats, chevaux, chiens, courir, course a pied, course, couture, cuisiner?, cyclisme, danser?,
dessin(?:er)?, echecs, ecrire, ecriture, equitation, escalade, films, foot, footing, guitare, jardinage, jardiner,
jeux de societe, jeux videos?, lecture, lire, marche, montagne, moto, muscu, musculation, musique, nager, natation,
patisserie, peche, peindre, peinture, photographie, plongee, poesie, poterie, rando, randonnee, skate, ski, snowboard,
surf, trail, tricot, velo, violon, voile, volley, voyager, voyages, vtt
""")
EVENT = one_of("""
(?:job )?interview, (?:[a-z]+ )?exams?, finals, driving test, (?:half[- ])?marathon, (?:trail )?race, (?:5|10) ?km?,
triathlon, competition, tournament, match, concert, gig, audition, presentation, graduation, wedding, holidays?,
vacation, trip, move, first day, deadline, surgery, operation, (?:[a-z]+(?:'s)? )?appointment,
entretien(?: d'embauche)?, examens?(?: de [a-z]+)?, exams?, partiels?, concours, oral, soutenance,
permis(?: de conduire)?, semi(?:[- ]marathon)?, course, trail, compet, tournoi, spectacle, mariage, vacances, voyage,
demenagement, rentree, (?:rendez-vous|rdv)(?: chez (?:le |la |l')[a-z]+| medical)?
""")
NOT_A_NAME = one_of("""
american, australian, belgian, british, canadian, dutch, english, french, german, indian, irish, italian, scottish,
spanish, swiss, welsh, catholic, christian, jewish, muslim, gay, bi, trans, single, married, vegan, ok, okay, cool,
bored, busy, curious, done, excited, glad, home, hungry, interested, lost, ready, sad, sick, crazy, stupid, lazy, weird,
secret, private, hard, long, daddy, babe, baby, honey, sir, master, boss, king, asap, soon, sometime, anytime, whatever,
monday, tuesday, wednesday, thursday, friday, saturday, sunday, lundi, mardi, mercredi, jeudi, vendredi, samedi,
dimanche, belge, suisse, francaise, pareil, mort, sport, bebe, cherie?, maitre, nul, top, super, non, no, fini, l'.*,
d'.*
""")
