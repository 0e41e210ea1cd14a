"""The sentences of a release's first page, in the languages that the fixed words are known in."""

from __future__ import annotations

from cardgen.model.deck import Deck
from cardgen.text.labels import in_language

# In the order of `labels.LANGUAGES`. A name in braces is filled in by `say`.
_SENTENCES = {
    "start": ("Start here", "Zuerst lesen", "À lire en premier", "Empieza aquí"),
    "print": ("What to print", "Was du druckst", "Quoi imprimer", "Qué imprimir"),
    "choose": (
        "Open the folder for your paper, and print one file of each kind. Print at 100% (“Actual "
        "size”), never “Fit to page”.",
        "Öffne den Ordner für dein Papier und drucke von jeder Art eine Datei. Drucke mit 100 % "
        "(„Tatsächliche Größe“), nie eingepasst.",
        "Ouvrez le dossier de votre papier et imprimez un fichier de chaque sorte, à 100 % (« "
        "Taille réelle »), sans ajuster à la page.",
        "Abre la carpeta de tu papel e imprime un archivo de cada clase, al 100 % («Tamaño "
        "real»), sin ajustar a la página.",
    ),
    "low_ink": (
        "To save ink, take the file with “low-ink” in place of “colour” in its name.",
        "Um Tinte zu sparen, nimm die Datei mit „low-ink“ statt „colour“ im Namen.",
        "Pour économiser l’encre, prenez le fichier dont le nom porte « low-ink » au lieu de « colour ».",
        "Para ahorrar tinta, usa el archivo con «low-ink» en lugar de «colour» en el nombre.",
    ),
    "sheets": ("{count} sheets", "{count} Bogen", "{count} feuilles", "{count} hojas"),
    "sheet": ("1 sheet", "1 Bogen", "1 feuille", "1 hoja"),
    "pages": ("{count} pages", "{count} Seiten", "{count} pages", "{count} páginas"),
    "page": ("1 page", "1 Seite", "1 page", "1 página"),
    "or": ("or", "oder", "ou", "o"),
    "box": ("Box (optional)", "Schachtel (optional)", "Boîte (facultative)", "Caja (opcional)"),
    "need": ("What else you need", "Was du noch brauchst", "Ce qu’il vous faut aussi", "Qué más necesitas"),
    "stock": (
        "Card stock of 200 g/m² or more, or plain paper and sleeves",
        "Karton ab 200 g/m², oder Normalpapier und Kartenhüllen",
        "Du papier cartonné d’au moins 200 g/m², ou du papier ordinaire et des protège-cartes",
        "Cartulina de 200 g/m² o más, o papel normal y fundas",
    ),
    "knife": (
        "Scissors, or a craft knife and a steel ruler",
        "Eine Schere, oder Cutter und Stahllineal",
        "Des ciseaux, ou un cutter et une règle en métal",
        "Tijeras, o un cúter y una regla de metal",
    ),
    "glue": (
        "Glue, for whatever you fold or join",
        "Kleber für alles, was du faltest oder zusammensetzt",
        "De la colle, pour ce qui se plie ou s’assemble",
        "Pegamento, para lo que dobles o unas",
    ),
    "pencil": (
        "A pencil, to keep score",
        "Einen Stift für die Wertung",
        "Un crayon pour les scores",
        "Un lápiz para puntuar",
    ),
    "make": ("How to make it", "So geht es", "Comment le fabriquer", "Cómo montarlo"),
    "ruler": (
        "Print one sheet first, and measure the ruler at its edge. If it is off, the print was scaled.",
        "Drucke zuerst einen Bogen und miss das Lineal am Rand nach. Stimmt es nicht, wurde der "
        "Druck skaliert.",
        "Imprimez d’abord une feuille et mesurez la règle sur son bord. Si elle est fausse, "
        "l’impression a été réduite.",
        "Imprime primero una hoja y mide la regla del borde. Si no coincide, la impresión se ha escalado.",
    ),
    "duplex": (
        "With a “duplex” file, print on both sides, flipping on the {edge} edge.",
        "Eine „duplex“-Datei druckst du beidseitig, über die {edge} Kante gewendet.",
        "Imprimez un fichier « duplex » en recto verso, retourné sur le bord {edge}.",
        "Imprime un archivo «duplex» a doble cara, girando por el borde {edge}.",
    ),
    "long": ("long", "lange", "long", "largo"),
    "short": ("short", "kurze", "court", "corto"),
    "fold": (
        "With a “fold” file, print on one side, fold on the dashed line with the print outside, "
        "and glue. This suits any printer.",
        "Eine „fold“-Datei druckst du einseitig. Falte an der gestrichelten Linie, Druck nach "
        "außen, und klebe. Das geht mit jedem Drucker.",
        "Imprimez un fichier « fold » au recto, pliez sur les pointillés, impression à "
        "l’extérieur, puis collez. Toute imprimante convient.",
        "Imprime un archivo «fold» a una cara, dobla por la línea discontinua con la impresión "
        "hacia fuera y pega. Sirve cualquier impresora.",
    ),
    "fronts": (
        "With a “fronts” file, print on one side.",
        "Eine „fronts“-Datei druckst du einseitig.",
        "Imprimez un fichier « fronts » au recto seul.",
        "Imprime un archivo «fronts» a una cara.",
    ),
    "cut": (
        "Cut from the front, along the ruler from mark to mark. Stop short of the paper’s edge, "
        "so that the other marks stay.",
        "Schneide von vorn, am Lineal von Marke zu Marke. Schneide nicht bis zum Rand, damit die "
        "übrigen Marken bleiben.",
        "Découpez côté face, à la règle, d’un repère à l’autre. Arrêtez-vous avant le bord pour "
        "garder les autres repères.",
        "Corta por el anverso, con la regla, de marca a marca. No llegues al borde, para "
        "conservar las demás marcas.",
    ),
    "cut_pieces": (
        "Cut the pieces along their grey outlines.",
        "Schneide die Spielteile an den grauen Linien aus.",
        "Découpez les éléments le long de leur contour gris.",
        "Recorta las piezas por su contorno gris.",
    ),
    "boards": (
        "Cut out each sheet of a board, and glue it on the marked strips of those before it. A "
        "small map shows where it goes.",
        "Schneide jeden Bogen eines Spielplans aus und klebe ihn auf die markierten Streifen der "
        "vorigen. Eine kleine Karte zeigt, wohin.",
        "Découpez chaque feuille d’un plateau et collez-la sur les bandes marquées des "
        "précédentes. Un petit plan montre sa place.",
        "Recorta cada hoja del tablero y pégala sobre las franjas marcadas de las anteriores. Un "
        "pequeño mapa indica su sitio.",
    ),
    "standees": (
        "Fold each standee on its dashed lines, and glue one flap on the other.",
        "Falte jeden Aufsteller an den gestrichelten Linien und klebe die Laschen aufeinander.",
        "Pliez chaque figurine sur les pointillés et collez un rabat sur l’autre.",
        "Dobla cada figura por las líneas discontinuas y pega una solapa sobre la otra.",
    ),
    "web": (
        "To read and search the rules on a screen, open {file}.",
        "Die Regeln zum Lesen und Durchsuchen am Bildschirm: {file}.",
        "Pour lire les règles à l’écran et y chercher, ouvrez {file}.",
        "Para leer las reglas en pantalla y buscar en ellas, abre {file}.",
    ),
    "update": (
        "Have you printed an earlier version? The folder “update” holds only what changed, and "
        "{file} says what to swap.",
        "Hast du eine frühere Version gedruckt? Der Ordner „update“ enthält nur die Änderungen; "
        "{file} sagt, was du tauschst.",
        "Vous avez imprimé une version antérieure ? Le dossier « update » ne contient que les "
        "changements ; voyez {file}.",
        "¿Imprimiste una versión anterior? La carpeta «update» trae solo los cambios; {file} "
        "dice qué sustituir.",
    ),
    "others": (
        "Other languages are in these folders: {folders}.",
        "Andere Sprachen liegen in diesen Ordnern: {folders}.",
        "Les autres langues sont dans ces dossiers : {folders}.",
        "Los demás idiomas están en estas carpetas: {folders}.",
    ),
    "take_out": (
        "Take out of the box",
        "Aus der Schachtel nehmen",
        "À retirer de la boîte",
        "Saca de la caja",
    ),
    "put_in": ("Put in", "Hineinlegen", "À ajouter", "Añade"),
    "no_change": (
        "No card or piece has changed.",
        "Keine Karte und kein Spielteil hat sich geändert.",
        "Aucune carte ni aucun élément n’a changé.",
        "No ha cambiado ninguna carta ni pieza.",
    ),
}


def say(deck: Deck, key: str, **values: object) -> str:
    return in_language(_SENTENCES[key], deck.lang).format(**values)
